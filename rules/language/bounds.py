"""The most values that a rule can list and the most work that it can take. No rule can loop for ever."""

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
    Only,
    Pairs,
    Repeat,
    Rule,
    Spread,
    Total,
    Values,
)


class Estimator:
    """`sizes` says how many of each thing the game can have."""

    def __init__(self, sizes: Mapping[str, int]) -> None:
        self.sizes = {**sizes, "range": limits.RANGE}

    def check(self, rule: Rule) -> None:
        listed = self.most(rule.body) if isinstance(rule.body, Values) else 0
        if (work := self.work(rule.body)) > limits.RULE_WORK or listed > limits.LISTED:
            amount = f"list {listed:,} moves" if listed > limits.LISTED else f"take {work:,} steps"
            remedy = "use fewer loops inside each other, or a smaller board"
            raise LudographError(f"{shown(rule.place.text)} could {amount}; {remedy}.", rule.place.path)

    def most(self, thing: Values | Call | Group | Pairs | Spread) -> int:
        match thing:
            case Values(clauses):
                product = 1
                for clause in clauses:
                    product *= self.most(clause.source) if isinstance(clause, For) else 1
                return product
            case Call(_, word, (Constant(_, start), Constant(_, stop))) if word.most == "range":
                return int(max(0, min(stop - start, limits.RANGE)))
            case Call(_, word):
                return self.sizes[word.most]
            case Group(_, items):
                return len(items)
            case Pairs(values):
                return self.most(values) * (self.most(values) - 1) // 2
        return self.sizes[thing.number.most]

    def work(self, thing: object) -> int:
        match thing:
            case tuple(parts) | Call(_, _, parts) | Group(_, parts):
                return 1 + sum(map(self.work, parts))
            case Choice(_, test, then, otherwise) | Branch(test, then, otherwise):
                return self.work(test) + max(self.work(then), self.work(otherwise))
            case Only(part) | Bind(_, part) | Pairs(part):
                return self.work(part)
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
                        work += self.work(clause)
                return work
        return 1
