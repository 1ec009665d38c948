"""Reading and writing arrays, records and the tuples that Python gives, in LLVM's text. No index is checked."""

import ast
from typing import Any

import numpy as np

from ludograph.rules.jit.compiler.aliasing import NEVER_CHANGES
from ludograph.rules.jit.compiler.arithmetic import ZERO, compared, converted, extreme, operated, picked, whole
from ludograph.rules.jit.compiler.assembly import Assembly
from ludograph.rules.jit.compiler.values import (
    BOOL,
    FLOAT,
    INT,
    UNSIGNED,
    Array,
    Cells,
    Given,
    Number,
    Structured,
    Tuple,
    Value,
    constant,
    grouped,
    size_of,
    words_of,
)

_CELL = Array(np.dtype(np.int64), 0)


def lengths(array: Value) -> list[Value]:
    if not isinstance(array.type, Array):
        raise TypeError(f"{array.type} is no array")
    return [Value(INT, (word,)) for word in array.words[1:]]


def indexed(code: Assembly, array: Value, index: Value) -> Value:
    """A row, or the place of a number. An index that is unsigned is spared the test for a negative one."""
    if isinstance(array.type, Cells):
        return Value(_CELL, (code.get(f"getelementptr i64, ptr {array.word}, i64 {whole(code, index)}"),))
    if index.type == INT:
        index = _from_the_end(code, index, lengths(array)[0])
    assert isinstance(array.type, Array)
    return Value(Array(array.type.item, array.type.dimensions - 1), (_row(code, array, index), *array.words[2:]))


def sliced(code: Assembly, array: Value, start: Value | None, stop: Value | None) -> Value:
    length = lengths(array)[0]

    def within(end: Value) -> Value:
        return extreme(code, ast.Lt, length, extreme(code, ast.Gt, ZERO, _from_the_end(code, end, length)))

    first, last = within(start) if start else ZERO, within(stop) if stop else length
    size = extreme(code, ast.Gt, ZERO, operated(code, ast.Sub, last, first))
    return Value(array.type, (_row(code, array, first), size.word, *array.words[2:]))


def _from_the_end(code: Assembly, index: Value, length: Value) -> Value:
    return picked(code, compared(code, ast.Lt, index, ZERO), operated(code, ast.Add, index, length), index)


def _row(code: Assembly, array: Value, index: Value) -> str:
    assert isinstance(array.type, Array)
    for length in lengths(array)[1:]:
        index = operated(code, ast.Mult, index, length)
    return code.get(f"getelementptr {_stored(array.type.item)}, ptr {array.words[0]}, i64 {whole(code, index)}")


def member(code: Assembly, owner: Value, name: str) -> Value:
    """Of a record it is a place, which can be written too."""
    match owner.type:
        case Array() if name == "shape":
            return grouped(lengths(owner))
        case Structured(record):
            field, offset = record.fields[name][:2]  # type: ignore[index]
            shape = (constant(length).word for length in field.shape)
            return Value(Array(field.base, field.ndim), (_moved(code, owner.word, offset), *shape))
        case Given(Tuple(_, names)):
            return given_item(code, owner, names.index(name))
        case Tuple(_, names):
            return owner.items[names.index(name)]
    raise TypeError(f"{owner.type} has no {name}")


def given_item(code: Assembly, owner: Value, number: int) -> Value:
    assert isinstance(owner.type, Given)
    *earlier, item = owner.type.contents.items[: number + 1]
    offset = sum(map(size_of, earlier))
    if isinstance(item, Given):
        return Value(item, (_moved(code, owner.word, offset),))
    stored = INT if item == BOOL else item
    places = ((kind, _moved(code, owner.word, offset + 8 * at)) for at, kind in enumerate(words_of(stored)))
    words = (code.get(f"load {kind}, ptr {place}, !invariant.load {NEVER_CHANGES}") for kind, place in places)
    return converted(code, Value(stored, tuple(words)), item)


def _moved(code: Assembly, address: str, offset: int) -> str:
    return code.get(f"getelementptr inbounds i8, ptr {address}, i64 {offset}")


def read(code: Assembly, place: Value, tag: str) -> Value:
    """The number at a place. Anything else is left as it is."""
    if not (isinstance(place.type, Array) and place.type.dimensions == 0):
        return place
    item = place.type.item
    word, kind = code.get(f"load {_stored(item)}, ptr {place.word}{tag}"), _number(item)
    if item.itemsize < 8:
        how = {"f": "fpext", "i": "sext"}.get(item.kind, "zext")
        word = code.get(f"{how} {_stored(item)} {word} to {words_of(kind)[0]}")
    return converted(code, Value(kind, (word,)), BOOL if item.kind == "b" else kind)


def write(code: Assembly, place: Value, tag: str, value: Value) -> None:
    if not (isinstance(place.type, Array) and place.type.dimensions == 0):
        raise TypeError("only one number can be written at a time")
    item = place.type.item
    (word,) = converted(code, converted(code, value, BOOL) if item.kind == "b" else value, _number(item)).typed_words
    if item.itemsize < 8:
        word = f"{_stored(item)} " + code.get(f"{'fptrunc' if item.kind == 'f' else 'trunc'} {word} to {_stored(item)}")
    code.do(f"store {word}, ptr {place.word}{tag}")


def _number(item: np.dtype[Any]) -> Number:
    return FLOAT if item.kind == "f" else UNSIGNED if item == np.uint64 else INT


def _stored(item: np.dtype[Any]) -> str:
    return {4: "float", 8: "double"}[item.itemsize] if item.kind == "f" else f"i{8 * item.itemsize}"
