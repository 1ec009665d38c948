"""From a file to a game, with an account of how it was read."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path

from ludograph.boards.formats.graph_file import GraphFile
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, listing
from ludograph.design.exchange.importing import account, cards, cells, graphs, maps, sources, tracks, writing
from ludograph.design.exchange.importing.files import Source, read_file
from ludograph.design.exchange.importing.reading import Draft, Notes
from ludograph.design.exchange.importing.updating import with_decks
from ludograph.design.exchange.portable_rules import PLAIN_RULES, PortableRules, game_of_cards, rules_of
from ludograph.rules.documents import Document
from ludograph.rules.game import Game


@dataclass(frozen=True)
class Imported:
    game: Game
    understood: tuple[str, ...]
    left_out: tuple[str, ...]


def read_game(source: Source, target: Path, squares: int | None, lender: Game | None) -> Imported:
    found = read_file(source, notes := Notes(), only_cards=source.deck is not None)
    if isinstance(found, GraphFile) and (source.columns or source.deck):
        raise LudographError("a graph file has no columns and no cards; leave out --columns and --deck.")
    if isinstance(found, GraphFile) or found.board:
        draft, rules = _board(found, squares, rules_of(lender, same_board=False) if lender else None, notes)
        game = writing.game_of(target, draft, rules, lender, notes)
        notes.summary.append(account.describe(draft, notes))
        try:
            game = game if isinstance(found, GraphFile) else _with_cards(game, found, None, notes)
        except LudographError as error:  # the board stands without them
            del notes.summary[1:]
            notes.leave_out(f"The cards, which --into can add once this is mended: {error}")
    elif lender or squares:
        remedy = "add them to a game with --into GAME, or say what makes it a board, as in --columns Name=square"
        raise LudographError(f"this holds only cards, so --rules and --squares do not apply; {remedy}.")
    else:
        notes.understand("The file gives no rules, so two players take cards in turn; --into GAME adds them to a game.")
        decks = cards.read_decks(found.decks, {}, source.deck, notes)
        game = with_decks(target.stem, Document.of(game_of_cards(target.stem, decks), str(target)), decks, {}, notes)
    account.remark_on(game, notes)
    understood, left_out = notes.sentences()
    lines = [f"Imported from {source.file.name}. Understood:", *(f"- {each}" for each in understood)]
    lines += ["Left out at that time:", *(f"- {each}" for each in left_out)] if left_out else []
    text = f"{writing.as_comment(lines)}\n{game.document.text}"
    limits.within(len(text.encode(errors="replace")), limits.FILE_BYTES, "bytes of game file", "import less")
    game.document = Document(game.document.name, game.document.contents, text)
    return Imported(game, understood, left_out)


def read_into(source: Source, game: Game) -> Imported:
    """The game with the file's cards."""
    if isinstance(found := read_file(source, notes := Notes(), only_cards=True), GraphFile):
        raise LudographError("a graph file has no cards; to play a game's rules on its board, use --rules GAME.")
    account.remark_on(game := _with_cards(game, found, source.deck, notes), notes)
    return Imported(game, *notes.sentences())


def _board(
    found: GraphFile | sources.Tables, size: int | None, rules: PortableRules | None, notes: Notes
) -> tuple[Draft, PortableRules | None]:
    kind = rules.kind if rules else "track" if size else None
    if isinstance(found, GraphFile):
        own = PortableRules.read(found.about, {}) if found.about else None
        if own and own.kind not in PLAIN_RULES:
            raise LudographError(f"the graph of a {own.kind} game is no board; import that of a track or map game.")
        if own and rules:
            if own.kind != rules.kind:
                raise LudographError(f"this is the board of a {own.kind} game; take the rules of such a game.")
            rules = rules.model_copy(update={"paths": own.paths})
        return graphs.read_graph(found, own.kind if own else kind, size, notes), rules or own
    tables, _, sizes = found
    if (kind or ("track" if sizes and all(table.numbered for table in tables) else sources.kind_of(tables))) == "map":
        return maps.read_map(tables, notes), rules
    if size is None and len(set(sizes)) > 1:
        raise LudographError(f"the file gives the sizes {listing(sorted(set(sizes)))}; settle it with --squares N.")
    size = size or next(iter(sizes), None)
    notes.leave_out(f"The file's own size, as --squares says {size}:", *(each for each in sizes if each != size))
    return tracks.read_track(tables, size, bool(rules and rules.loop), notes), rules


def _with_cards(game: Game, found: sources.Tables, name: str | None, notes: Notes) -> Game:
    nodes, known = game.board.nodes, game.document.contents.get("decks", {})
    sites = {cells.folded(str(data["site"])): data["site"] for data in nodes.values() if game.kind == "map"}
    decks = cards.read_decks(found.decks, sites, name, notes)
    for (new, deck), (other, table) in product(decks.items(), known.items()) if len(decks) == 1 and not name else ():
        shared = {*map(cells.folded, table.get("cards", ()))} & {*map(cells.folded, deck)}
        if new not in known and 2 * len(shared) > len(deck):
            remedy = f"add --deck {other} to bring that up to date, or --deck {new} to make a new one"
            raise LudographError(f"the deck {other} has most of these cards already; {remedy}.")
    track = nodes if game.kind == "track" else {}
    return with_decks(game.label, game.document, decks, track, notes) if decks or known else game
