"""What is true in each world, apart from what anyone knows."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from ludograph.boards.support.arrays import Ints
from ludograph.boards.support.errors import LudographError, shown
from ludograph.rules.expressions import Expression


class Column(NamedTuple):
    """One value for each row, as places in a list of the different values."""

    codes: Ints
    values: Sequence[Any]


class Facts(ABC):
    """A table with one row for each state of affairs. Copies of a world share a row."""

    size: int
    variables: Sequence[str]

    @abstractmethod
    def column(self, variable: str) -> Column: ...

    @abstractmethod
    def row(self, number: int) -> dict[str, Any]: ...

    @abstractmethod
    def evaluate(self, text: str, rows: Ints) -> Column:
        """An expression in these rows."""


class ListedFacts(Facts):
    def __init__(self, rows: Sequence[Mapping[str, Any]]) -> None:
        if not rows:
            raise LudographError("there are no worlds; give at least one.")
        for row in rows:
            if not isinstance(row, Mapping) or row.keys() != rows[0].keys():
                raise LudographError(f"{shown(row)} is no world; give each as a dict, all with the same variables.")
        self.size, self.variables = len(rows), list(rows[0])
        self._columns = {name: encode(row[name] for row in rows) for name in self.variables}

    def column(self, variable: str) -> Column:
        return self._columns[variable]

    def row(self, number: int) -> dict[str, Any]:
        return {name: each.values[each.codes[number]] for name, each in self._columns.items()}

    def evaluate(self, text: str, rows: Ints) -> Column:
        """It is worked out once for each combination of the values that it uses."""
        expression = Expression(text)
        expression.check_names(self.variables)
        if not expression.names and isinstance(expression({}), str):
            raise LudographError(f"{text} is plain text; write a variable without quotes.")
        if not len(rows):
            return Column(rows, [])
        used = {name: self.column(name) for name in expression.names}
        cases = joined(len(rows), (each.codes[rows] for each in used.values()))
        examples = rows[representatives(cases)]
        found = encode(expression({name: c.values[c.codes[row]] for name, c in used.items()}) for row in examples)
        return Column(found.codes[cases], found.values)


def name_in(node: ast.expr) -> str:
    match node:
        case ast.Name(name) | ast.Constant(str(name) | int(name)):
            return str(name)
    raise LudographError(f"{shown(ast.unparse(node))} is no name; put a name with spaces or signs in quotes.")


def encode(values: Iterable[Hashable]) -> Column:
    places: dict[Hashable, int] = {}
    codes = []
    for value in values:
        try:
            codes.append(places.setdefault(value.item() if isinstance(value, np.generic) else value, len(places)))
        except TypeError:
            raise LudographError(f"{shown(value)} cannot be a value in a world; use numbers, text or tuples.") from None
    return Column(np.array(codes, np.int64), list(places))


def renumbered(labels: Ints) -> Ints:
    """The same classes, numbered from 0 without gaps. Small labels need no sort."""
    top = int(labels.max()) + 1
    if top > 8 * len(labels):
        return np.unique(labels, return_inverse=True)[1]
    used = np.zeros(top, np.int64)
    used[labels] = 1
    numbers: Ints = used.cumsum() - 1
    return numbers[labels]


def split(labels: Ints, by: Ints) -> Ints:
    return renumbered(labels * (int(by.max()) + 1) + by)


def joined(size: int, partitions: Iterable[Ints]) -> Ints:
    """Classes of those that share a class in every one of the partitions."""
    return reduce(split, partitions, np.zeros(size, np.int64))


def representatives(labels: Ints) -> Ints:
    """By label: one member of that class."""
    found = np.zeros(int(labels.max()) + 1, np.int64)
    found[labels] = np.arange(len(labels))
    return found
