"""The command that gives an answer again."""

from pathlib import Path
from typing import NamedTuple

from ludograph.analysis.result import Result
from ludograph.boards.support import limits
from ludograph.boards.support.shell import command_line
from ludograph.design.answers.any_answer import AnyAnswer
from ludograph.design.answers.balance import Balance
from ludograph.design.answers.check import Check
from ludograph.design.answers.comparison import Comparison
from ludograph.design.answers.deduction import Deduction
from ludograph.design.answers.study import Study
from ludograph.design.variants.saving import is_text
from ludograph.design.views.text.sentence_parts import value
from ludograph.rules.game import Game
from ludograph.rules.loading import typed_name
from ludograph.rules.schema import agents_text

_MOST_ROWS = 3


class Commands(NamedTuple):
    purpose: str = "To get these figures again:"
    lines: tuple[str, ...] = ()


def commands(found: AnyAnswer) -> Commands:
    """There are none for a game, an edit, an agent or a metric that exists only in Python."""
    match found:
        case Study():
            sizes = [*{each.base.games for each in found.comparisons if each.base.games}]
            line = _line("study", found.source, "--seed", found.seed, *(["--games", *sizes] if len(sizes) == 1 else []))
            return Commands("To run it again:", line)
        case Deduction():
            words = [
                Path(found.log.document.name).name,
                "--weighting",
                found.weighting,
                "--after",
                len(found.log.turns),
            ]
            return Commands(lines=_line("deduce", *words, *_each("--formula", [f.formula for f in found.formulas])))
        case Check():
            return Commands(lines=_line("check", *_game(found.game)) if is_text(found.game) else ())
        case Balance():
            words = [
                *_game(found.game),
                *(["--agents", agents_text(found.game.file.rules.agents)] if found.chooses else []),
            ]
            words += ["--seed", str(found.seed or 0)]
            return Commands("To ask again:", _line("balance", *words) if is_text(found.game) else ())
        case Result():
            return Commands(lines=_of_result(found))
    return _of_comparison(found)


def _of_comparison(found: Comparison) -> Commands:
    base, rows = found.base, [each for each in found.variants if each.flag != "failed"]
    games = [] if found.question else [base.game, *(row.result.game for row in rows)]
    if games and not base.game.edits and all(game.label == base.game.label for game in games):
        is_named = [row.name in base.game.variants for row in rows]
        if is_named.count(False) <= 1 and all(map(is_text, games)):
            changes = [
                word
                for row, named in zip(rows, is_named, strict=True)
                for word in (["--variant", row.name] if named else _each("--edit", row.edits))
            ]
            return Commands(lines=_line("compare", *_game(base.game), *changes, *_settings(base)))
    shown = rows[:_MOST_ROWS]
    which = "each variant" if len(shown) == len(rows) else f"the first {len(shown)} variants"
    lines = [_of_result(result) for result in (base, *(row.result for row in shown))]
    return Commands(f"To check the base and {which}:", sum(lines, ()) if all(lines) else ())


def _of_result(result: Result) -> tuple[str, ...]:
    words = [*_game(result.game), *_settings(result), *(["--fractions"] if result.fractions else [])]
    return _line("analyze", *words) if is_text(result.game) else ()


def _game(game: Game) -> list[str]:
    """A file goes by its name alone, as the folders above it are nobody else's business."""
    return [Path(typed_name(game)).name, *_each("--edit", game.edits)]


def _settings(result: Result) -> list[object]:
    game = result.game
    given = {
        "--players": game.players,
        "--agents": ",".join(map(str, game.file.rules.agents)) if result.chooses else None,
        "--after": result.after,
        "--method": result.method,
        "--games": result.games,
        "--seed": result.seed if result.games else None,
        "--max-rounds": result.max_rounds if value(result, "capped") else None,
        "--memory": result.memory if result.memory != limits.SOLVER_GIGABYTES else None,
    }
    flags = (["--rotate"] if game.file.rules.rotate else []) + (["--skill"] if "skill.depth" in result.metrics else [])
    return [*(word for flag, each in given.items() if each is not None for word in (flag, each)), *flags]


def _each(flag: str, texts: list[str]) -> list[str]:
    return [word for text in texts for word in (flag, text)]


def _line(*words: object) -> tuple[str]:
    return (command_line("ludograph", *words),)
