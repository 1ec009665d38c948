"""What one game's rules can name: the words, its parameters, and its own definitions."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from ludograph.boards.support.errors import LudographError, shown
from ludograph.rules.expressions import Scope
from ludograph.rules.language.source import Source
from ludograph.rules.language.terms import Type, Variable
from ludograph.rules.language.vocabulary import Vocabulary


class Definition(NamedTuple):
    parameters: list[str]
    source: Source


@dataclass(frozen=True)
class Language:
    vocabulary: Vocabulary
    built_in: Vocabulary  # with no name of the designer's in a word's place
    parameters: Scope
    definitions: Mapping[str, Definition]
    serials: Iterator[int] = field(default_factory=count)
    terms: Iterator[int] = field(default_factory=count)
    used: set[str] = field(default_factory=set)  # definitions
    shapes: dict[object, int] = field(default_factory=dict)  # numbers those of terms, from 1

    def variable(self, of_type: Type) -> Variable:
        return Variable(of_type, f"v{next(self.serials)}")


def read_definitions(table: Mapping[str, object], taken: Mapping[str, str]) -> dict[str, Definition]:
    """[define] maps NAME or NAME(A, B) to an expression or to statements. `taken` says what each other name is."""
    definitions: dict[str, Definition] = {}
    for head, body in table.items():
        path = ("define", head)
        if not re.fullmatch(r"\s*[^\W\d]\w*\s*(\(\s*([^\W\d]\w*\s*(,\s*[^\W\d]\w*\s*)*)?\))?\s*", head):
            raise LudographError(f'cannot read {shown(head)}; write a name, or a head such as "tiles(site)".', path)
        name, *parameters = re.findall(r"\w+", head)
        if name in taken or name in definitions:
            owner = taken.get(name, "another definition")
            raise LudographError(f"the name {name} is taken by {owner}; give this definition another name.", path)
        try:
            source = Source.of_expression(body, path)
        except LudographError:
            source = Source(body, path)
        definitions[name] = Definition(parameters, source)
    return definitions
