"""A game's rules apart from its board, to be played on another or to travel with an exported graph."""

import tomllib
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from ludograph.boards.formats.graph_file import GraphFile, plain
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.design.variants.writing.whole import rules_of_map
from ludograph.rules.edits.applying import edit_contents, is_python
from ludograph.rules.edits.syntax import parse
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame
from ludograph.rules.schema import FORMAT, FileTable, Flag, VariantTable
from ludograph.rules.toml_text import inline, key_text

_OF_THE_BOARD = {"format", "name", "kind", "about", "credits", "edits", "board", "squares", "sites", "variants"}
PLAIN_RULES = {
    "track": (
        "The file gives no rules, so one player rolls a d6 and must finish exactly; change that under [rules].",
        """\
[rules]
roll = "d6"       # or "2d6", equally likely faces [1, 2, 3, -2], or weights { 1 = 3, 2 = 1 }
finish = "exact"  # on overshooting: "exact" stays put, "bounce" walks back, "pass" wins
players = 1""",
    ),
    "map": (
        "The file gives no rules, so two players claim bridges in turn; --rules GAME takes those of a map game.",
        """\
[actions.claim]   # rules to start from: whoever claims the most bridges wins
choose = "bridge"
when = "bridge.owner == nobody"
do = "claim(bridge)"

[endings.all-claimed]
when = "all(bridge.owner != nobody for bridge in bridges)"

[rules]
players = 2
score = "sum(bridge.owner == me for bridge in bridges)\"""",
    ),
}


class PortableRules(FileTable):
    """A game file without its board."""

    format: int = 1
    name: str = ""
    kind: str
    about: str = ""
    credits: list[str] = Field(default_factory=list)
    loop: Flag = False
    paths: Annotated[int, Field(ge=0, le=limits.SEATS)] = 0
    board: dict[str, Any] = Field(default_factory=dict)  # the keys of [board] that belong to the rules
    tables: str = ""  # as TOML, with the designer's comments
    variants: dict[str, VariantTable] = Field(default_factory=dict)

    def on_board(self, name: str, tables: Mapping[str, Any]) -> dict[str, Any]:
        """The contents of a game file with these rules, and the tables that say its board."""
        variants = {key: variant.model_dump(exclude_defaults=True) for key, variant in self.variants.items()}
        more = {"about": self.about, "credits": self.credits, "variants": variants}
        head = {"format": FORMAT, "name": name, "kind": self.kind}
        return {**tomllib.loads(self.tables), **head, **{key: each for key, each in more.items() if each}, **tables}


def rules_of(game: Game, *, same_board: bool) -> PortableRules:
    """With its edits made. Only the same board keeps the layout and the description."""
    import tomlkit  # it is slow to import, and most commands need none of it

    contents = game.document.contents
    for edit in (parse(text) for text in (*game.file.edits, *game.edits) if not is_python(text)):
        if edit.changes_contents:
            contents = edit_contents(contents, edit, game.schema)
    document, board = tomlkit.parse(game.document.text), contents.get("board", {})
    keys = [key for key in contents if key not in _OF_THE_BOARD and (same_board or key != "layout")]
    return PortableRules(
        name=game.name,
        kind=game.kind,
        about=game.file.about if same_board else "",
        credits=game.file.credits,
        loop="ring" in board,
        paths=len(board.get("paths", ())) if same_board else 0,
        board=plain(rules_of_map(game.file.board, board, same_board=same_board)) if isinstance(game, MapGame) else {},
        tables="\n\n".join(_table_text(key, plain(contents[key]), document) for key in keys),
        variants={name: each for name, each in game.file.variants.items() if _travels(each, game, same_board)},
    )


def _travels(variant: VariantTable, game: Game, same_board: bool) -> bool:
    """One that is now part of the game could not be applied again, and a graph forgets how [board] was written."""
    return not any(edit in game.edits or (same_board and "board." in edit) for edit in variant.edits)


def graph_file(game: Game) -> GraphFile:
    """The board, with the rules that make it this game again."""
    if not game.has_places:
        return GraphFile.of(game.board.graph, {"name": game.name, "kind": game.kind})
    if not game.board.nodes:
        raise LudographError(f"{game.label} has no board to export; hand on its file, or export a .prism model.")
    return GraphFile.of(game.board.graph, rules_of(game, same_board=True).model_dump(exclude_defaults=True))


def _table_text(key: str, table: Mapping[str, Any], document: Mapping[str, Any]) -> str:
    """As it was written, if no edit has changed it and it can stand anywhere in a file."""
    import tomlkit

    written = tomlkit.dumps({key: document[key]}).strip() if key in document else ""
    if written.startswith("[") and plain(tomllib.loads(written)) == {key: table}:
        return written
    return tomlkit.dumps({key: table}).strip()


def game_of_cards(name: str, decks: Iterable[str]) -> str:
    """The text of a game to start from, which still lacks these decks."""
    head = f'format = {FORMAT}\nname = {inline(name)}\nkind = "map"   # with no [board], it is a game of cards alone\n'
    parts = [head, '[zones]\ntaken = { of = "player" }\n']
    for deck in decks:
        remark = "a rule to start from: turn up a card, carry out its `do`, and keep it"
        take = f"card = draw({deck}); play(card); move(card, me.taken)"
        parts.append(f'[actions.{key_text("take-" + deck)}]   # {remark}\ndo = "{take}"\n')
        parts.append(f'[endings.{key_text("no-" + deck)}]\nwhen = "len({deck}) == 0"\n')
    return "\n".join([*parts, '[rules]\nplayers = 2\nscore = "len(me.taken)"\n'])
