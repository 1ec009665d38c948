"""The text of a rule, parsed, with the means to say where in the file each part of it stands."""

import ast
import textwrap
import warnings
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath, LudographError, shown
from ludograph.rules.language.terms import Place


class Source:
    """`around` is the syntax that the text is a part of, with {} in its place."""

    def __init__(self, written: object, path: KeyPath, around: str = "{}") -> None:
        self.path = path
        text = str(written).lower() if isinstance(written, bool) else str(written)
        self.text = textwrap.dedent(text).rstrip()
        self._whole = around.format(self.text)
        try:
            limits.within(len(text), limits.EXPRESSION_LENGTH, "characters in one rule", "move parts to [define]")
            with warnings.catch_warnings(action="ignore"):
                self.statements = ast.parse(self._whole).body
        except LudographError as error:
            raise LudographError(error.message, path) from None
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            lines = self.text.split("\n")
            at = min(getattr(error, "lineno", None) or 1, len(lines)) - 1
            remedy = "rules are written as in Python, with == to compare and a colon after if and for"
            raise LudographError(f"cannot read {shown(lines[at].strip())}; {remedy}.", (*path, at)) from None

    @classmethod
    def of_expression(cls, written: object, path: KeyPath) -> "Source":
        """The brackets let it run over several lines."""
        return cls(written, path, "({}\n)")

    @property
    def expression(self) -> ast.expr:
        match self.statements:
            case [ast.Expr(value)]:
                return value
        raise LudographError(f"{shown(self.text)} gives no value; write one expression here.", self.path)

    def place(self, node: ast.AST | None = None) -> Place:
        line = getattr(node, "lineno", 1) - 1
        text = node and self._text_of(node)
        return Place((*self.path, line), " ".join((text if text and text in self.text else self.text).split()))

    def _text_of(self, node: Any) -> str:
        """As `ast.get_source_segment`, which splits the whole text again for each node."""
        if getattr(node, "end_lineno", None) is None:
            return ""
        lines = self._lines[node.lineno - 1 : node.end_lineno]
        lines[-1] = lines[-1][: node.end_col_offset]
        return b"".join(lines)[node.col_offset :].decode()

    @cached_property
    def _lines(self) -> list[bytes]:
        """Columns count bytes."""
        return self._whole.encode().splitlines(keepends=True)

    def line(self, node: ast.AST) -> str:
        lines = self.text.split("\n")
        return " ".join(lines[min(getattr(node, "lineno", 1), len(lines)) - 1].split())

    def sets(self, name: str) -> bool:
        names = (each for each in self._nodes() if isinstance(each, ast.Name))
        return any(each.id == name and isinstance(each.ctx, ast.Store) for each in names)

    def indexes(self, name: str) -> bool:
        return any(isinstance(each, ast.Subscript) and ast.unparse(each.value) == name for each in self._nodes())

    def _nodes(self) -> Iterator[ast.AST]:
        return (each for statement in self.statements for each in ast.walk(statement))

    def origin(self, node: ast.AST) -> object:
        return self.path, getattr(node, "lineno", 0), getattr(node, "col_offset", 0)

    def error(self, node: ast.AST, problem: str) -> LudographError:
        """`problem` goes on from the quoted text."""
        place = self.place(node)
        return LudographError(f"{shown(place.text)} {problem}", place.path)
