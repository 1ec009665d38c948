"""The body of one function in LLVM's text: blocks of instructions, and variables."""

from collections.abc import Sequence
from itertools import count

from ludograph.rules.jit.compiler.values import Value, words_of

Block = int


class Assembly:
    def __init__(self) -> None:
        self._blocks: list[list[str]] = [[], []]  # the first makes room for variables
        self._serials = count()
        self.declarations: set[str] = set()  # of LLVM's own functions that it calls
        self.current: Block = 1

    @property
    def text(self) -> str:
        blocks = [[*self._blocks[0], "br label %b1"], *self._blocks[1:]]
        return "".join(f"b{at}:\n" + "".join(f"  {line}\n" for line in lines) for at, lines in enumerate(blocks))

    def do(self, instruction: str) -> None:
        self._blocks[self.current].append(instruction)

    def get(self, instruction: str) -> str:
        """The name of its result."""
        name = f"%t{next(self._serials)}"
        self.do(f"{name} = {instruction}")
        return name

    def new_block(self) -> Block:
        self._blocks.append([])
        return len(self._blocks) - 1

    def jump(self, target: Block, *, then: Block | None = None) -> None:
        """End this block, and write on in `then`, or else in the target."""
        self.do(f"br label %b{target}")
        self.current = target if then is None else then

    def branch(self, test: str, yes: Block, no: Block) -> None:
        self.do(f"br i1 {test}, label %b{yes}, label %b{no}")
        self.current = yes

    def room_for(self, kinds: Sequence[str], copies: int = 1) -> tuple[str, ...]:
        """The address of a place for each word. LLVM then keeps most in registers."""
        here, self.current = self.current, 0
        places = tuple(self.get(f"alloca {kind}, i32 {copies}") for kind in kinds)
        self.current = here
        return places

    def save(self, value: Value, places: Sequence[str]) -> None:
        for word, place in zip(value.typed_words, places, strict=True):
            self.do(f"store {word}, ptr {place}")

    def fetch(self, places: Value) -> Value:
        """`places` has the type of what they hold."""
        kinds = zip(words_of(places.type), places.words, strict=True)
        return Value(places.type, tuple(self.get(f"load {kind}, ptr {place}") for kind, place in kinds))
