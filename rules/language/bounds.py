"""The most values that a rule can list and the most work that it can take."""

from collections.abc import Mapping

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.rules.language.terms import (
    Bind,
    Branch,
    Call,
    Choice,
    Constant,
    For,
    Group,
    Listed,
    Loop,
    Members,
    Only,
    Pairs,
    Repeat,
    Rule,
    Spread,
    Total,
    Values,
    parts,
)


class Estimator:
    """`sizes` says how many of each thing the game can have.

    It takes every filter to let all values through. If it is `hopeful`, the designer's let none through.
    """

    def __init__(self, sizes: Mapping[str, int], *, hopeful: bool = False) -> None:
        self.sizes, self._hopeful = {**sizes, "range": 0 if hopeful else limits.RANGE}, hopeful

    def check(self, rule: Rule) -> None:
        """Refuse a rule that is past a limit whatever its filters let through."""
        if amount := Estimator(self.sizes, hopeful=True).excess(rule):
            remedy = "use fewer loops inside each other, or a smaller board"
            raise LudographError(f"{shown(rule.place.text)} could {amount}; {remedy}.", rule.place.path)

    def excess(self, rule: Rule) -> str:
        """What it could do that is past a limit, if anything."""
        lists = [each.values for each in parts(rule.body) if isinstance(each, Pairs | Repeat)]
        if (listed := max(map(self.most, lists), default=0)) > limits.LISTED:
            return f"list {listed:,} values"
        if isinstance(rule.body, Values) and (listed := self.most(rule.body)) > limits.LISTED:
            return f"list {listed:,} moves"
        return f"take {work:,} steps" if (work := self.work(rule.body)) > limits.RULE_WORK else ""

    def room(self, thing: Values | Spread) -> int:
        """The values for which there must be working space. Play counts them where the bound is higher."""
        return min(self.most(thing), limits.LISTED + 1)

    def most(self, thing: Values | Call | Group | Pairs | Spread | Listed | Members) -> int:
        match thing:
            case Values(clauses):
                product = 1
                for clause in clauses:
                    product *= self.most(clause.source) if isinstance(clause, For) else self._passes(clause)
                return product
            case Call(_, word, (Constant(_, start), Constant(_, stop))) if word.most == "range":
                return int(max(0, min(stop - start, limits.RANGE)))
            case Call(_, word) | Members(_, word):
                return self.sizes[word.most]
            case Group(_, items):
                return len(items)
            case Listed(values):
                return self.most(values)
            case Pairs(values):
                return self.most(values) * (self.most(values) - 1) // 2
        return 1 if self._hopeful else self.sizes[thing.number.most]

    def work(self, thing: object) -> int:
        match thing:
            case tuple(pieces) | Call(_, _, pieces) | Group(_, pieces):
                return 1 + sum(map(self.work, pieces))
            case Choice(_, test, then, otherwise) | Branch(test, then, otherwise):
                return self.work(test) + (min if self._hopeful else max)(self.work(then), self.work(otherwise))
            case Only(part) | Bind(_, part) | Pairs(part) | Listed(part):
                return self.work(part)
            case Loop(body):
                return self.work(body) * (1 if self._hopeful else limits.LAPS)
            case Total(_, _, values, default):
                return self.work(values) + self.work(default)
            case Spread(start, _, onward):
                return self.work(start) + self.most(thing) * self.work(onward)
            case Repeat(_, values, body):
                return self.work(values) + self.most(values) * self.work(body)
            case Values(clauses, item):
                work = self.work(item)
                for clause in reversed(clauses):
                    if isinstance(clause, For):
                        work = self.work(clause.source) + self.most(clause.source) * work
                    else:
                        work = self.work(clause) + self._passes(clause) * work
                return work
        return 1

    def _passes(self, clause: object) -> int:
        is_filter = isinstance(clause, Only) and not clause.is_built_in
        return 0 if self._hopeful and is_filter else 1
