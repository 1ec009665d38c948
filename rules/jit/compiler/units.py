"""A unit is what LLVM compiles at once: some entries, and all the kernels that they call."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import count

from ludograph.rules.jit.compiler import memory
from ludograph.rules.jit.compiler.aliasing import Aliasing
from ludograph.rules.jit.compiler.arithmetic import converted
from ludograph.rules.jit.compiler.assembly import Assembly
from ludograph.rules.jit.compiler.functions import FunctionWriter, Widened
from ludograph.rules.jit.compiler.values import (
    BOOL,
    INT,
    NOTHING,
    Cells,
    Given,
    Structured,
    Type,
    Value,
    shared_out,
    size_of,
    words_of,
)
from ludograph.rules.jit.kernels import ByType, Kernel
from ludograph.rules.jit.records import Field


class Unit:
    """The `absent` fields are 0 in all records, so whatever needs them is left out."""

    def __init__(self, absent: Collection[Field] = ()) -> None:
        self._absent, self._aliasing = absent, Aliasing()
        self._functions: list[str] = []
        self._declarations: set[str] = set()
        self._written: dict[tuple[Kernel, tuple[Type, ...]], tuple[str, Type]] = {}  # each one's name and result

    @property
    def text(self) -> str:
        return "\n".join([*self._functions, *sorted(self._declarations), self._aliasing.text])

    def add_for_kernels(self, name: str, kernel: Kernel) -> None:
        """An entry for `primitives.call`. It takes `s` and whole numbers, and gives one."""
        code, arguments = Assembly(), _parameters([Cells(), *[INT] * (len(kernel.parameters) - 1)])
        result = self._call(code, kernel, arguments, "alwaysinline")
        code.do(f"ret i64 {0 if result.type == NOTHING else converted(code, result, INT).word}")
        self._define(f"i64 @{name}", arguments, "", code)

    def add_for_python(self, name: str, kernel: Kernel, takes: Given) -> Type:
        """An entry that takes the addresses of its arguments, and of room for the words of its result."""
        code, (given, room) = Assembly(), _parameters([takes, Cells()])
        arguments = [memory.given_item(code, given, at) for at in range(len(takes.contents.items))]
        result = self._call(code, kernel, arguments, "alwaysinline")
        for at, (kind, word) in enumerate(zip(words_of(result.type), result.words, strict=True)):
            stored = converted(code, Value(BOOL, (word,)), INT).typed_words[0] if kind == "i1" else f"{kind} {word}"
            code.do(f"store {stored}, ptr {code.get(f'getelementptr i64, ptr {room.word}, i64 {at}')}")
        code.do("ret void")
        self._define(f"void @{name}", [given, room], "", code)
        return result.type

    def _call(self, code: Assembly, kernel: Kernel | ByType, arguments: Sequence[Value], wish: str = "") -> Value:
        if isinstance(kernel, ByType):
            kernel = kernel.for_structured if isinstance(arguments[0].type, Structured) else kernel.otherwise
        key = kernel, tuple(each.type for each in arguments)
        if key not in self._written:
            self._written[key] = self._write(*key)
        name, gives = self._written[key]
        words = ", ".join(word for each in arguments for word in each.typed_words)
        result = code.get(f"call fastcc {_struct(gives)} @{name}({words}) {wish}")
        parts = range(len(words_of(gives)))
        return Value(gives, tuple(code.get(f"extractvalue {_struct(gives)} {result}, {at}") for at in parts))

    def _write(self, kernel: Kernel, takes: Sequence[Type]) -> tuple[str, Type]:
        arguments, types = _parameters(takes), dict[str, Type]()
        while True:
            with suppress(Widened):
                writer = FunctionWriter(kernel.translation, types, self._call, self._absent, self._aliasing)
                result = writer.write(arguments)
                break
        code, whole, gives = writer.code, "poison", _struct(result.type)
        for at, word in enumerate(result.typed_words):
            whole = code.get(f"insertvalue {gives} {whole}, {word}, {at}")
        code.do(f"ret {gives} {whole}")
        name = f'"{kernel.translation.tree.name}.{len(self._functions)}"'
        # A large kernel inside its caller would take the registers that the caller's own loop needs.
        wish = "alwaysinline" if kernel.is_inlined else "noinline" if kernel.loops else ""
        self._define(f"internal fastcc {gives} @{name}", arguments, wish, code)
        return name, result.type

    def _define(self, head: str, parameters: Sequence[Value], wish: str, code: Assembly) -> None:
        def declared(each: Value) -> list[str]:
            if isinstance(each.type, Given):  # so that reading it can be moved out of any loop
                return [f"ptr align 8 dereferenceable({max(1, size_of(each.type))}) {each.word}"]
            return each.typed_words

        words = ", ".join(word for each in parameters for word in declared(each))
        self._declarations |= code.declarations
        self._functions.append(f"define {head}({words}) nounwind {wish} {{\n{code.text}}}")


def _parameters(types: Sequence[Type]) -> list[Value]:
    return [*shared_out(types, (f"%p{at}" for at in count()))]


def _struct(of_type: Type) -> str:
    return f"{{{', '.join(words_of(of_type))}}}"
