"""From the syntax of one kernel to a function in LLVM's text, for the types of arguments that it is called with."""

import ast
import builtins
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import Any

from ludograph.rules.jit.compiler import memory
from ludograph.rules.jit.compiler.aliasing import Aliasing
from ludograph.rules.jit.compiler.arithmetic import ZERO, compared, converted, negated, operated, picked
from ludograph.rules.jit.compiler.assembly import Assembly, Block
from ludograph.rules.jit.compiler.built_ins import BUILT_INS
from ludograph.rules.jit.compiler.values import (
    BOOL,
    INT,
    NOTHING,
    UNSIGNED,
    Array,
    Cells,
    Range,
    Tuple,
    Type,
    Value,
    constant,
    grouped,
    joined,
    words_of,
)
from ludograph.rules.jit.records import Field
from ludograph.rules.jit.translate import Translation, field_of

Calling = Callable[[Assembly, Any, Sequence[Value]], Value]  # writes a call to another kernel
_RESULT = "return"  # a variable that no kernel can name


class Widened(Exception):
    """A variable needs a wider type than it began with, as a sum that starts at 0 may. Writing starts again."""


class FunctionWriter:
    """`types` has that of each variable, as far as it is known. The `absent` fields are read as 0."""

    def __init__(
        self, kernel: Translation, types: dict[str, Type], call: Calling, absent: Collection[Field], aliasing: Aliasing
    ) -> None:
        self._kernel, self._types, self._call, self._absent, self._aliasing = kernel, types, call, absent, aliasing
        self.code = Assembly()
        self._places: dict[str, tuple[str, ...]] = {}
        self._loops: list[tuple[Block, Block]] = []  # where `continue` and `break` lead
        self._exit = self.code.new_block()

    def write(self, arguments: Sequence[Value]) -> Value:
        """It gives the result."""
        for parameter, value in zip(self._kernel.tree.args.args, arguments, strict=True):
            self._set(parameter.arg, value)
        self._block(self._kernel.tree.body)
        self.code.jump(self._exit)
        return self._get(_RESULT) if _RESULT in self._places else Value(NOTHING, ())

    def _set(self, name: str, value: Value) -> None:
        known = self._types.setdefault(name, value.type)
        if joined(known, value.type) != known:
            self._types[name] = joined(known, value.type)
            raise Widened
        if name not in self._places:
            self._places[name] = self.code.room_for(words_of(known))
        self.code.save(converted(self.code, value, known), self._places[name])

    def _get(self, name: str) -> Value:
        return self.code.fetch(Value(self._types[name], self._places[name]))

    def _block(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            try:
                self._statement(statement)
            except (TypeError, KeyError, ValueError) as error:
                error.add_note(f"in {self._kernel.tree.name}: {ast.unparse(statement).splitlines()[0]}")
                raise

    def _statement(self, statement: ast.stmt) -> None:
        code = self.code
        match statement:
            case ast.Assign(targets, value):
                found = self._value(value)
                for target in targets:
                    self._assign(target, found)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, self._value(value))
            case ast.AugAssign(ast.Name(name), sign, value):
                self._set(name, operated(code, type(sign), self._get(name), self._value(value)))
            case ast.AugAssign(target, sign, value):
                place = self._place(target)
                memory.write(code, *place, operated(code, type(sign), memory.read(code, *place), self._value(value)))
            case ast.If(test, then, otherwise):
                yes, no, after = code.new_block(), code.new_block(), code.new_block()
                self._branch(test, yes, no)
                self._block(then)
                code.jump(after, then=no)
                self._block(otherwise)
                code.jump(after)
            case ast.While(test, body, []):
                with self._loop(lambda inside, after: self._branch(test, inside, after)):
                    self._block(body)
            case ast.For(target, over, body, []):
                self._for(target, self._value(over), body)
            case ast.Return(value):
                self._set(_RESULT, self._value(value) if value else constant(None))
                code.jump(self._exit, then=code.new_block())
            case ast.Continue() | ast.Break():
                code.jump(self._loops[-1][isinstance(statement, ast.Break)], then=code.new_block())
            case ast.Expr(value):
                self._value(value)
            case ast.Pass():
                pass
            case _:
                raise TypeError("kernels lack this statement")

    def _assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            self._set(target.id, value)
        elif isinstance(target, ast.Tuple):
            numbers = map(constant, range(len(target.elts)))
            items = [self._item(value, at) for at in numbers] if isinstance(value.type, Array) else value.items
            for each, item in zip(target.elts, items, strict=True):
                self._assign(each, item)
        else:
            memory.write(self.code, *self._place(target), value)

    @contextmanager
    def _loop(self, branch: Callable[[Block, Block], None]) -> Iterator[None]:
        head, inside, after = (self.code.new_block() for _ in range(3))
        self.code.jump(head)
        branch(inside, after)
        self._loops.append((head, after))
        yield
        self._loops.pop()
        self.code.jump(head, then=after)

    def _for(self, target: ast.expr, over: Value, body: Sequence[ast.stmt]) -> None:
        code = self.code
        (start, stop, step), item_at = self._counting(over)
        counter = Value(start.type, code.room_for(["i64"]))
        code.save(start, counter.words)

        def branch(inside: Block, after: Block) -> None:
            sides = [compared(code, sign, Value(INT, code.fetch(counter).words), stop) for sign in (ast.Lt, ast.Gt)]
            code.branch(picked(code, compared(code, ast.Gt, step, ZERO), *sides).word, inside, after)

        with self._loop(branch):
            number = code.fetch(counter)
            code.save(Value(INT, (code.get(f"add nsw i64 {number.word}, {step.word}"),)), counter.words)
            self._assign(target, item_at(number))
            self._block(body)

    def _counting(self, over: Value) -> tuple[list[Value], Callable[[Value], Value]]:
        """The start, stop and step of a loop's counter, and how to get an item from that."""
        code, first = self.code, Value(UNSIGNED, ZERO.words)
        if isinstance(over.type, Range):
            return over.items, lambda number: number
        if not isinstance(over.type, Tuple):
            return [first, memory.lengths(over)[0], constant(1)], lambda number: self._item(over, number)
        kind = reduce(joined, over.type.items)
        rows = [*zip(words_of(kind), code.room_for(words_of(kind), len(over.items)), strict=True)]

        def places(number: Value) -> tuple[str, ...]:
            return tuple(code.get(f"getelementptr {word}, ptr {row}, i64 {number.word}") for word, row in rows)

        for at, item in enumerate(over.items):
            code.save(converted(code, item, kind), places(constant(at)))
        return [first, constant(len(over.items)), constant(1)], lambda number: code.fetch(Value(kind, places(number)))

    def _branch(self, test: ast.expr, yes: Block, no: Block) -> None:
        """Writing goes on in `yes`."""
        match test:
            case ast.UnaryOp(ast.Not(), operand):
                self._branch(operand, no, yes)
            case ast.BoolOp(sign, [*earlier, last]):
                for each in earlier:
                    undecided = self.code.new_block()
                    self._branch(each, *((undecided, no) if isinstance(sign, ast.And) else (yes, undecided)))
                    self.code.current = undecided
                self._branch(last, yes, no)
            case _:
                self.code.branch(converted(self.code, self._value(test), BOOL).word, yes, no)
        self.code.current = yes

    def _value(self, node: ast.expr) -> Value:
        code = self.code
        match node:
            case ast.Constant(value):
                return constant(value)
            case ast.Name(name):
                return self._get(name) if name in self._places else constant(self._kernel.uses[name])
            case ast.Subscript() | ast.Attribute():
                return ZERO if field_of(node) in self._absent else memory.read(code, *self._place(node))
            case ast.BinOp(ast.Constant(base), ast.Pow(), ast.Constant(exponent)):
                return constant(base**exponent)  # type: ignore[operator]
            case ast.BinOp(left, sign, right):
                return operated(code, type(sign), self._value(left), self._value(right))
            case ast.UnaryOp(ast.Not(), operand):
                return operated(code, ast.BitXor, converted(code, self._value(operand), BOOL), constant(True))
            case ast.UnaryOp(ast.USub(), operand):
                return negated(code, self._value(operand))
            case ast.UnaryOp(ast.Invert(), operand):
                return operated(code, ast.BitXor, self._value(operand), constant(-1))
            case ast.Compare(left, signs, others):
                return self._chain(self._value(left), signs, others)
            case ast.BoolOp(sign, [first, *later]):
                found = self._value(first)
                rest = later[0] if len(later) == 1 else ast.BoolOp(sign, later)
                sides = (lambda: self._value(rest), lambda: found)
                return self._either(found, *(sides if isinstance(sign, ast.And) else reversed(sides)))
            case ast.IfExp(test, then, otherwise):
                return self._either(self._value(test), lambda: self._value(then), lambda: self._value(otherwise))
            case ast.Tuple(items):
                return grouped([*map(self._value, items)])
            case ast.Call(ast.Name(name), arguments, []):
                return self._called(self._kernel.uses.get(name) or getattr(builtins, name), arguments)
        raise TypeError("kernels lack this expression")

    def _chain(self, left: Value, signs: Sequence[ast.cmpop], others: Sequence[ast.expr]) -> Value:
        right = self._value(others[0])
        holds = compared(self.code, type(signs[0]), left, right)
        if len(signs) == 1:
            return holds
        return self._either(holds, lambda: self._chain(right, signs[1:], others[1:]), lambda: holds)

    def _either(self, test: Value, *sides: Callable[[], Value]) -> Value:
        """Only one side is worked out. Its type is known only when both are written."""
        code, ends = self.code, []
        yes, no, after = code.new_block(), code.new_block(), code.new_block()
        code.branch(converted(code, test, BOOL).word, yes, no)
        for block, side in zip((yes, no), sides, strict=True):
            code.current = block
            ends.append((side(), code.current))
        kind = joined(ends[0][0].type, ends[1][0].type)
        places = code.room_for(words_of(kind))
        for value, block in ends:
            code.current = block
            code.save(converted(code, value, kind), places)
            code.jump(after)
        return code.fetch(Value(kind, places))

    def _called(self, function: Any, arguments: Sequence[ast.expr]) -> Value:
        values = [*map(self._value, arguments)]
        if function in BUILT_INS:
            return BUILT_INS[function](self.code, *values)
        if isinstance(function, type):  # a named tuple
            return grouped(values, function._fields)  # type: ignore[attr-defined]
        return self._call(self.code, function, values)

    def _item(self, array: Value, index: Value) -> Value:
        return memory.read(self.code, memory.indexed(self.code, array, index), self._aliasing.of_array())

    def _place(self, node: ast.expr) -> tuple[Value, str]:
        """What an item or an attribute is, short of reading a number from memory, and what kind of place that is."""
        if not isinstance(node, ast.Attribute | ast.Subscript):
            raise TypeError("this cannot be set")
        owner = self._value(node.value)
        tag = self._aliasing.of_cell(field_of(node)) if owner.type == Cells() else self._aliasing.of_array()
        if isinstance(node, ast.Attribute):
            return memory.member(self.code, owner, node.attr), tag
        if isinstance(owner.type, Tuple):
            return owner.items[ast.literal_eval(node.slice)], tag
        *rows, last = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        for index in rows:
            owner = memory.indexed(self.code, owner, self._value(index))
        if isinstance(last, ast.Slice) and last.step is None:
            start, stop = (self._value(end) if end else None for end in (last.lower, last.upper))
            return memory.sliced(self.code, owner, start, stop), tag
        return memory.indexed(self.code, owner, self._value(last)), tag
