"""From a kernel as it is written, with records and lists, to the same function over the flat array `s`.

    def flatten(s: State, site: Site) -> None:        def flatten(s, site):
        for slot in site.slots:                           list0 = site + 4
            slot.height = 0                               for at0 in range(list0 + 1, list0 + 1 + s[list0]):
                                                              slot = s[at0]
                                                              s[slot + 2] = 0

What a name holds follows from the annotations of parameters, fields and other kernels, or from a `cast`. All else is
left as it is, except that global numbers are written in.
"""

import ast
import inspect
from collections.abc import Callable
from itertools import count
from types import ModuleType
from typing import Any, NamedTuple, TypeVar, cast, get_type_hints

from ludograph.rules.jit.records import ANY_ITEM, Field, Role, is_record, item_type

Node = TypeVar("Node", bound=ast.AST)


class Translation(NamedTuple):
    tree: ast.FunctionDef
    uses: dict[str, object]  # the globals that it names
    reads: set[Field]
    writes: set[Field]


class _Held(NamedTuple):
    """What an expression gives, and the field that it came from."""

    type: Any = None
    field: Field | None = None

    @property
    def item(self) -> "_Held":
        return _Held(item_type(self.type), self.field and self.field.items)


def translate(function: Callable[..., Any], tree: ast.FunctionDef) -> Translation:
    translator = _Translator(function)
    tree.decorator_list, tree.returns = [], None
    for parameter in tree.args.args:
        parameter.annotation = None
    if ast.get_docstring(tree) is not None:
        del tree.body[0]
    translator.generic_visit(tree)
    return Translation(ast.fix_missing_locations(tree), translator.uses, translator.reads, translator.writes)


def note_field(node: Node, field: Field) -> Node:
    if isinstance(node, ast.Subscript):
        vars(node)["field"] = field
    return node


def field_of(node: ast.AST) -> Field | None:
    """Of a cell in a translation."""
    return vars(node).get("field")


class _Translator(ast.NodeTransformer):
    def __init__(self, function: Callable[..., Any]) -> None:
        self.uses: dict[str, object] = {}
        self.reads: set[Field] = set()
        self.writes: set[Field] = set()
        self._globals, self._locals = function.__globals__, set(function.__code__.co_varnames)
        self._names = {name: _Held(each) for name, each in get_type_hints(function).items()}
        self._held: dict[ast.AST, _Held] = {}
        self._loops = count()

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in self._locals:
            return self._holding(node, self._names.get(node.id, _Held()))
        return self._global(node, self._globals[node.id]) if node.id in self._globals else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        if isinstance(node.value, ast.Name) and node.value.id not in self._locals:
            module = self._globals.get(node.value.id)
            if isinstance(module, ModuleType):
                return self._global(node, getattr(module, node.attr))
        node.value = self.visit(node.value)
        record = self._of(node.value).type
        if not is_record(record):
            return node
        assert "s" in self._locals, f"line {node.lineno}: a kernel that reads a record needs s"
        field = record.field(node.attr)
        self.reads.add(field)
        address = ast.Constant(record.at(node.attr)) if record.fixed_address else _plus(node.value, field.offset)
        if field.role == Role.INLINE:
            return self._holding(address, _Held(field.type, field))
        return self._cell(address, node, _Held(field.type, field))

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        items = self._of(node.value)
        if not item_type(items.type):
            return node
        address = ast.BinOp(_plus(node.value, 1), ast.Add(), node.slice)
        return self._cell(address, node, items.item)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if isinstance(node.func, ast.Name) and self._globals.get(node.func.id) is cast:
            value = self.visit(node.args[1])
            return self._holding(value, _Held(eval(ast.unparse(node.args[0]), self._globals), self._of(value).field))
        self.generic_visit(node)
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        if name == "len" and item_type(self._of(node.args[0]).type):
            return note_field(ast.Subscript(ast.Name("s", ast.Load()), node.args[0], ast.Load()), ANY_ITEM)
        called = inspect.unwrap(cast(Any, self.uses.get(name)))
        return self._holding(node, _Held(get_type_hints(called).get("return") if inspect.isfunction(called) else None))

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        self.generic_visit(node)
        return self._holding(node, self._of(node.body))

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        node.value = self.visit(node.value)
        node.targets = [self.visit(target) for target in node.targets]
        for target in node.targets:
            self._bind(target, node.value)
        return node

    def visit_For(self, node: ast.For) -> ast.AST | list[ast.stmt]:
        node.iter = self.visit(node.iter)
        items = self._of(node.iter)
        if item_type(items.type):
            self._names[ast.unparse(node.target)] = items.item
        body = ast.Module(node.body, [])
        self.generic_visit(body)
        node.body = body.body
        if not item_type(items.type):
            return node
        n = next(self._loops)
        first, loop = ast.parse(
            f"list{n} = 0\n"
            f"for at{n} in range(list{n} + 1, list{n} + 1 + s[list{n}]): {ast.unparse(node.target)} = s[at{n}]"
        ).body
        for part in (*ast.walk(first), *ast.walk(loop)):
            note_field(ast.copy_location(part, node), ANY_ITEM)
        cast(ast.Assign, first).value = node.iter
        cast(ast.For, loop).body += node.body
        return [first, loop]

    def _bind(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for pair in zip(target.elts, value.elts, strict=True):
                self._bind(*pair)
        elif isinstance(target, ast.Name) and self._of(value).type:
            self._names[target.id] = self._of(value)

    def _cell(self, address: ast.expr, node: ast.Attribute | ast.Subscript, held: _Held) -> ast.expr:
        cell = ast.copy_location(ast.Subscript(ast.Name("s", ast.Load()), address, node.ctx), node)
        note_field(cell, held.field or ANY_ITEM)
        if isinstance(node.ctx, ast.Store):
            assert held.field, f"line {node.lineno}: change a list through the field that holds it"
            self.writes.add(held.field)
        elif held.type is bool:
            return ast.Compare(cell, [ast.NotEq()], [ast.Constant(0)])
        return self._holding(cell, held)

    def _global(self, node: ast.expr, value: Any) -> ast.expr:
        if type(value) in (int, bool):
            return ast.copy_location(ast.Constant(value), node)
        name = ast.unparse(node).replace(".", "__")
        self.uses[name] = value
        return ast.copy_location(ast.Name(name, ast.Load()), node)

    def _holding(self, node: ast.expr, held: _Held) -> ast.expr:
        self._held[node] = held
        return node

    def _of(self, node: ast.expr) -> _Held:
        return self._held.get(node, _Held())


def _plus(node: ast.expr, offset: int) -> ast.expr:
    return ast.BinOp(node, ast.Add(), ast.Constant(offset))
