"""The dice that rules throw one by one: those of `[dice]`, and any that notation names."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, under
from ludograph.rules.chance import NO_THROW, dice_in, is_notation, read_dice
from ludograph.rules.engine.faces import fill, new_face
from ludograph.rules.engine.records import Chance
from ludograph.rules.expressions import Scope


class DiceBox(dict[str, list[Chance]]):
    """By name or notation, each die."""

    def __init__(self, table: Mapping[str, object], parameters: Scope) -> None:
        self._parameters = parameters
        self._faces = 0
        self.symbols: dict[str, None] = {}
        for name, written in table.items():
            with under("dice", name):
                self[name] = [self._symbol_die(written) if self._has_symbols(written) else self._number_die(written)]

    def __missing__(self, written: str) -> list[Chance]:
        dice, bonus = dice_in(written) if is_notation(written) else ([], 1)
        if bonus or any(sign < 0 for sign, _ in dice):
            raise KeyError(written)
        return self.setdefault(written, [self._number_die(f"d{sides}") for _, sides in dice])

    def _counted(self, die: Chance) -> Chance:
        self._faces = limits.within(self._faces + len(die.faces), limits.FACES, "faces on all dice")
        return die

    def _has_symbols(self, written: object) -> bool:
        faces = written if isinstance(written, list) else ()
        return any(isinstance(face, str) and face[:1].isalpha() and face not in self._parameters for face in faces)

    def _symbol_die(self, faces: object) -> Chance:
        assert isinstance(faces, list)
        if not all(isinstance(face, str) and face for face in faces):
            raise LudographError('a die has numbers or symbols, not both; write each symbol in quotes, even "blank".')
        limits.within(len(faces), limits.TOTALS, "faces")
        self.symbols |= dict.fromkeys(faces)
        fill(
            die := Chance(),
            [
                new_face(f"throw {face}", Fraction(count, len(faces)), {**NO_THROW, "card": face})
                for face, count in Counter(faces).items()
            ],
        )
        return self._counted(die)

    def _number_die(self, written: object) -> Chance:
        totals = Counter[int]()
        for throw, chance in read_dice(written, self._parameters).items():
            totals.update({throw.total: chance})
        fill(
            die := Chance(),
            [
                new_face(f"throw {total}", Fraction(chance), {**NO_THROW, "roll": total})
                for total, chance in totals.items()
            ],
        )
        return self._counted(die)
