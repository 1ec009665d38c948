"""A rule's names are open to all, so none may hold a secret while a player is asked who cannot see it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ludograph.boards.support.errors import LudographError, shown
from ludograph.rules.language.terms import (
    Bind,
    Block,
    Call,
    Constant,
    Place,
    Question,
    Repeat,
    Term,
    Variable,
    free_variables,
    is_pause,
    parts,
)


class Origins:
    """What each name of a block is worked out from. A throw, a draw and an answer are open, wherever they came from."""

    def __init__(self, block: Block) -> None:
        self._origins: defaultdict[Variable, list[object]] = defaultdict(list)
        self._face_down = {id(question): picked for question, picked in _picked_in_secret(block)}
        for each in parts(block):
            if isinstance(each, Bind | Repeat):
                origin = each.value if isinstance(each, Bind) else each.values
                for variable in each.variables:
                    self.add(variable, None if is_pause(origin) or getattr(each, "renews", False) else origin)

    def add(self, variable: Variable, origin: object) -> None:
        self._origins[variable].append(origin)

    def check(self, names: Iterable[Variable], player: Term, question: Place) -> None:
        for secret, reading in self._secrets(tuple(names)):
            if not (secret.word.hidden == "owner" and self._plain(secret.arguments[0]) == self._plain(player)):
                problem = f"is asked while a name holds what {shown(reading.place.text)} read, which may be a secret"
                remedy = "read it after the question, or keep it in a hidden zone or counter"
                raise LudographError(f"{shown(question.text)} {problem}; {remedy}.", question.path)

    def given_away(self, names: Iterable[Variable], question: Question) -> Iterator[tuple[Place, Place]]:
        """Where another player picked a hidden card that one of the names shows, and where this one is asked."""
        picked = self._face_down[id(question)]
        for picking in (picked[name] for name in names if name in picked):
            if self._plain(picking.player) != self._plain(question.player):
                yield picking.place, question.place

    def _secrets(self, thing: object) -> Iterator[tuple[Call, Call]]:
        """Each hidden counter or zone that is read, with the word that reads it."""
        for call in (each for each in self._calls(thing, set()) if each.word.guard):
            if call.word.hidden:
                yield call, call
            else:
                yield from ((each, call) for each in self._calls(call.arguments[0], set()) if each.word.hidden)

    def _calls(self, thing: object, seen: set[Variable]) -> Iterator[Call]:
        for each in parts(thing):
            if isinstance(each, Call):
                yield each
            elif isinstance(each, Variable) and each not in seen:
                seen.add(each)
                yield from self._calls(tuple(self._origins[each]), seen)

    def _plain(self, term: object) -> object:
        """Equal for two ways of writing one player."""
        match term:
            case Variable() if len(self._origins[term]) == 1 and isinstance(self._origins[term][0], Variable | Call):
                return self._plain(self._origins[term][0])
            case Call(_, word, arguments):
                return word, [*map(self._plain, arguments)]
            case Constant(_, value):
                return value
        return term


def _picked_in_secret(block: Block) -> Iterator[tuple[Question, dict[Variable, Question]]]:
    """Each question, with the names that then hold a card from a hidden zone, and the question that picked it."""
    picked: dict[Variable, Question] = {}
    for bind in (each for each in parts(block) if isinstance(each, Bind)):
        source = next((picked[name] for name in free_variables(bind.value) if name in picked), None)
        if isinstance(bind.value, Question):
            yield bind.value, picked
            is_secret = "card" in dict(bind.value.chosen).values() and _reads_hidden_zone(bind.value.values)
            source = bind.value if is_secret else None
        elif bind.renews and not _reads_hidden_zone(bind.value):
            source = None
        picked = {name: each for name, each in picked.items() if name not in bind.variables}
        picked |= {name: source for name in bind.variables if source}


def _reads_hidden_zone(thing: object) -> bool:
    return any(isinstance(each, Call) and each.type == "zone" and each.word.hidden for each in parts(thing))
