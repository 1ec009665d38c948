"""How a word of the rule language is declared, and the words that one game may use.

A word is a kernel. Its annotations give its types, and its docstring is its entry in the manual. A printed rule has
what it `says` (see design/views/prose/templates.py), or else quotes it:

    @word("slot.empty", says="{slot} is empty")
    def is_empty(s: State, slot: Slot) -> bool:
        "Whether no piece stands there."
        return slot.height == 0
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, NamedTuple, cast, get_args, get_origin, get_type_hints

from ludograph.rules.jit.kernels import Function, Kernel, as_kernel, inlined
from ludograph.rules.jit.records import item_type
from ludograph.rules.language.terms import FLAG, NOTHING, NUMBER, TEXT, Constant, Type, Word


class ByKind(NamedTuple):
    """A row of counters. The word reads the first."""

    word: Word
    kinds: tuple[str | int, ...]


# A word, a function that makes one when it is first needed, or an expression in which `it` is the owner.
Meaning = Word | ByKind | Callable[[], Word | ByKind] | str
Form = Callable[..., Any]  # a function that reads its own arguments: it takes the checker, their syntax and its own
_TYPES: dict[object, Type] = {int: NUMBER, bool: FLAG, str: TEXT, type(None): NOTHING}


def as_word(function: Callable[..., Any], **options: Any) -> Word:
    """Parameters called `s` and `at` are filled in, as are the last ones if `fixed` has numbers for them."""
    kernel = as_kernel(function)
    types = _annotations(kernel)
    takes = [_type_of(types[name]) for name in kernel.parameters if name not in ("s", "at")]
    gives = item_type(types["return"]) or types["return"]
    word: dict[str, Any] = {
        "takes": tuple(takes[: len(takes) - len(options.get("fixed", ()))]),
        "gives": _type_of(gives),
    }
    return Word(kernel=kernel, **word | options)


@cache
def _annotations(kernel: Kernel) -> dict[str, Any]:
    return get_type_hints(inspect.unwrap(kernel), include_extras=True)


def _type_of(annotation: Any) -> Type:
    if get_origin(annotation) is Annotated:
        return str(get_args(annotation)[1])
    return _TYPES.get(annotation) or str(annotation.__name__).lower()


class Entry(NamedTuple):
    spelling: str  # as in rules: "turns", "slot.empty" or "place(slot, player)"
    meaning: Word | str | Constant | Form
    about: str
    says: str = ""


class Words:
    """The words of one module, in the order of the manual."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.operators: list[tuple[str, Word]] = []

    def __call__(self, spelling: str = "", *, says: str = "", **options: Any) -> Callable[[Function], Function]:
        """With no spelling it is a function of its own name. The options are those of `Word`."""

        def declare(function: Function) -> Function:
            kernel = as_kernel(function if isinstance(function, Kernel) else inlined(function))
            given = ", ".join(name for name in kernel.parameters if name not in ("s", "at"))
            written = spelling or f"{function.__name__}({given})"
            self.entries.append(Entry(written, as_word(kernel, **options), inspect.getdoc(function) or "", says))
            return cast(Function, kernel)

        return declare

    def phrase(self, spelling: str, meaning: str | Constant, about: str, *, says: str = "") -> None:
        """A word that is said in other words."""
        self.entries.append(Entry(spelling, meaning, about, says))

    def form(self, spelling: str, *options: str, says: str = "") -> Callable[[Function], Function]:
        """A word that reads its own arguments. Those that may be given by name are its options."""

        def declare(function: Function) -> Function:
            vars(function)["options"] = options
            self.entries.append(Entry(spelling, function, inspect.getdoc(function) or "", says))
            return function

        return declare

    def operator(self, sign: str, **options: Any) -> Callable[[Function], Function]:
        """What a piece of syntax does, for the types that the function takes."""

        def declare(function: Function) -> Function:
            kernel = function if isinstance(function, Kernel) else inlined(function)
            self.operators.append((sign, as_word(kernel, **options)))
            return cast(Function, kernel)

        return declare


@dataclass
class Vocabulary:
    names: dict[str, Meaning | Constant] = field(default_factory=dict)
    attributes: dict[Type, dict[str, Meaning]] = field(default_factory=dict)
    functions: dict[str, list[Word]] = field(default_factory=dict)  # the first that fits applies
    forms: dict[str, Form] = field(default_factory=dict)
    methods: dict[str, Form] = field(default_factory=dict)  # of a player, who is their first argument
    operators: dict[tuple[str, tuple[Type, ...]], Word] = field(default_factory=dict)
    conversions: dict[tuple[Type, Type], Word] = field(default_factory=dict)  # they are made silently
    setters: dict[Word, Word] = field(default_factory=dict)  # for each word that can be assigned to
    hints: dict[tuple[Type, str], str] = field(default_factory=dict)  # why a thing lacks an attribute
    reserved: frozenset[str] = frozenset()  # any other word gives way to a name of the designer's own
    named: dict[str, Mapping[Any, Any]] = field(default_factory=dict)  # such as the game's sites, cards and actions

    def add(self, words: Words) -> None:
        for entry in words.entries:
            self._add(entry.spelling, entry.meaning)
        for sign, word in words.operators:
            if sign == "convert":
                self.conversions[word.takes[0], word.gives] = word
            else:
                self.operators[sign, word.takes] = word

    def _add(self, spelling: str, meaning: Any) -> None:
        if "[" in spelling.partition("(")[0]:
            self.operators["[]", meaning.takes] = meaning
        elif "(" not in spelling:
            owner, _, name = spelling.rpartition(".")
            known: dict[str, Any] = self.attributes.setdefault(owner, {}) if owner else self.names
            known[name] = meaning
        elif isinstance(meaning, Word):
            self.functions.setdefault(spelling.partition("(")[0], []).append(meaning)
        else:
            owner, _, name = spelling.partition("(")[0].rpartition(".")
            (self.methods if owner else self.forms)[name] = meaning

    def operator(self, sign: str, *takes: Type) -> Word | None:
        return self.operators.get((sign, takes))
