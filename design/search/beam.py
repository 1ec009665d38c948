"""Looking for a few edits that meet a goal together: a beam search, and then swaps of one edit for a better one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ludograph.boards.support.errors import LudographError
from ludograph.design.answers.goals import Goal
from ludograph.design.search.candidates import Candidates, Constraints, Subject, touched
from ludograph.design.search.judging import Edits, Judge, Judged
from ludograph.rules.edits.syntax import parse
from ludograph.rules.game import Game

Propose = Callable[[Game, Constraints], Sequence[Candidates]]  # the single edits to try on a game
# How many sets of edits are extended at each depth, and then by swaps. They count work, not time, so that runs repeat.
_QUICK, _SLOW, _STEERED = (8, 40), (2, 0), (1, 0)
_PATIENCE = 8  # swaps in a row that may bring nothing
_KEPT = 8  # candidates kept from each extension, for each place in the beam: many differ only in where a slide ends


class Beam:
    def __init__(self, game: Game, judge: Judge, goal: Goal, propose: Propose, rules: Constraints) -> None:
        self._game, self._judge, self._goal, self._propose, self._rules = game, judge, goal, propose, rules
        self._found: dict[frozenset[str], Judged] = {}
        self._extended: set[frozenset[str]] = set()

    def search(self, most_edits: int, wanted: int) -> list[Judged]:
        """Different solutions, the best first. Of those that meet all targets, the ones with fewer edits are better."""
        beam: list[Edits] = [()]
        for _ in range(most_edits):
            children = [child for parent in beam for child in self._extend(parent, wanted)]
            if self._is_done(wanted):
                break
            beam = [each.edits for each in different(sorted(children), self._effort[0])]
        swaps, idle = self._effort[1], 0
        while swaps and idle < _PATIENCE and not self._is_done(wanted):
            leaders = different(self._ranked(), self._effort[1])
            shorter = (each.edits[:at] + each.edits[at + 1 :] for each in leaders for at in range(len(each.edits)))
            if (edits := next((edits for edits in shorter if frozenset(edits) not in self._extended), None)) is None:
                break
            self._extend(edits, wanted)
            swaps, idle = swaps - 1, 0 if different(self._ranked(), wanted) != leaders[:wanted] else idle + 1
        return different(self._ranked(), wanted)

    @property
    def _effort(self) -> tuple[int, int]:
        return _QUICK if self._judge.is_quick else _STEERED if self._judge.is_steered else _SLOW

    def _extend(self, edits: Edits, wanted: int) -> list[Judged]:
        self._extended.add(frozenset(edits))
        try:
            game = self._game.edit(*edits)
        except LudographError:  # a later edit needed the one that was taken out
            return []
        rules = replace(self._rules, settled=frozenset(each for edit in edits for each in touched(parse(edit))))
        count = wanted if self._judge.simulates else _KEPT * max(wanted, _QUICK[0])
        best = self._judge.best(game, self._propose(game, rules), count)
        children = [Judged(cost, (*edits, *more)) for cost, more in best]
        return [self._found.setdefault(frozenset(child.edits), child) for child in children]

    def _ranked(self) -> list[Judged]:
        return sorted(self._found.values(), key=lambda each: rank(self._goal, each))

    def _is_done(self, wanted: int) -> bool:
        wanted = 1 if self._judge.is_steered else wanted
        meeting = (each for each in self._ranked() if not each.cost[0])
        return not self._goal.objective and len(different(meeting, wanted)) == wanted


def rank(goal: Goal, found: Judged) -> tuple[float, ...]:
    miss, preference = found.cost
    return (miss, preference, len(found.edits)) if goal.objective else (miss, len(found.edits), preference)


def different(ranked: Iterable[Judged], count: int) -> list[Judged]:
    """The first of these that do not edit the very same things."""
    chosen: dict[frozenset[Subject], Judged] = {}
    for each in ranked:
        chosen.setdefault(frozenset(touched(parse(edit))[0] for edit in each.edits), each)
        if len(chosen) == count:
            break
    return list(chosen.values())
