"""The rules that need no text: the board's size, dice, players, counters and parameters."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from ludograph.boards.layouts import rows
from ludograph.design.studio.forms.fields import Part, Subject, button, free_name, group, name_field, note, removal
from ludograph.rules.expressions import amount
from ludograph.rules.game import Game
from ludograph.rules.schema import agents_text
from ludograph.rules.track.game import TrackGame, lone_pawn
from ludograph.rules.track.schema import Meet

_DICE = ["d4", "d6", "d8", "d10", "d12", "2d6"]
_AGENTS = ["random", "greedy", "mcts:64", "optimal"]


def board_form(game: Game, contents: Mapping[str, Any]) -> list[Part]:
    board, layout = (Subject.of_file(contents).under(key) for key in ("board", "layout"))
    lengths = {"squares": "Last square", "ring": "Squares in the ring"}
    fields = [board.field(key, label) for key, label in lengths.items() if type(board.values.get(key)) is int]
    if "squares" in board.values and layout.values.get("shape", "rows") == "rows":
        width = 1 + int(max(x for x, _ in rows(max(2, _length(board.values["squares"], game)))))
        fields.append(layout.field("columns", "Squares in a row", "number", automatic=width))
    return fields


def _length(squares: Any, game: Game) -> int:
    return len(squares) if isinstance(squares, list) else 1 + int(amount(squares, game.parameters))


def rules_form(game: Game, contents: Mapping[str, Any]) -> list[Part]:
    file = Subject.of_file(contents)
    rules, parameters = (Subject("set ", contents.get(key, {})) for key in ("rules", "parameters"))
    sections = {
        "Players": [*_players(game, rules, file.under("pieces"))],
        "Moving": [*_moving(game, rules)],
        "Counters": _counters(game, file.under("counters")),
        "Parameters": [parameters.field(name, name, "value") for name in parameters.values],
    }
    keys = {"Players": ("rules", "players")}
    return [group("section", *parts, label=name, keys=keys.get(name, ())) for name, parts in sections.items() if parts]


def _players(game: Game, rules: Subject, pieces: Subject) -> Iterator[Part]:
    yield rules.field("players", "Players", "number", type(game.file.rules).model_fields["players"].default)
    if isinstance(game, TrackGame):
        yield rules.field("pawns", "Pawns each", "number", 1)
    elif pieces.values.get("pawns"):
        yield pieces.field("pawns", "Pawns each", "number")
    if not lone_pawn(game):
        hints = [*_AGENTS, *getattr(game.file, "strategies", ())]
        yield rules.field("agents", "Agents", "value", "random", hints=hints) | {
            "value": agents_text(game.file.rules.agents)
        }


def _moving(game: Game, rules: Subject) -> Iterator[Part]:
    if not isinstance(game, TrackGame):
        yield rules.field("roll", "Dice", "value", hints=_DICE)
        return
    if rules.values.get("roll") is not False:
        yield rules.field("roll", "Dice", "value", "d6", hints=_DICE)
        yield rules.choice("again", "Throw again", {"never": None, "on a 6": 6, "on a double": "double"})
    if game.board.nodes_of_kind("goal"):
        yield rules.choice("finish", "Finish", {each: each for each in ("exact", "bounce", "pass")}, "exact")
    yield rules.choice("forks", "At a fork", {"chance decides": "random", "the player chooses": "choose"}, "random")
    yield rules.choice("meet", "Pawns that meet", {each: each for each in get_args(Meet)}, "share")


def _counters(game: Game, counters: Subject) -> list[Part]:
    place = "square" if isinstance(game, TrackGame) else "site"

    def line(name: str) -> Part:
        counter = counters.under(name)
        is_number = counter.values.get("holds", "number") == "number"
        return group(
            "line",
            name_field("Counter", "counters", name),
            counter.choice("of", f"Who has {name}", {each: each for each in ("player", "game", place)}, "game"),
            counter.field("start", f"{name} at the start", "value", 0 if is_number else ""),
            counter.field("max", f"Most {name}", "value") if is_number else note(""),
            removal(f"Delete the counter {name}", "counters", name),
            keys=("counters", name),
        )

    header = group("line", *(note(title, "title") for title in ("Name", "Of each", "Start", "Most", "")))
    new = counters.edit(free_name(counters.values, "coins", "points", "counter"), {"of": "player", "max": 20})
    table = [group("table", header, *map(line, counters.values))] if counters.values else []
    return [*table, button("Add a counter", new)]
