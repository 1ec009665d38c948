"""A rule's names are open to all, so none may hold a secret while a player is asked who cannot see it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, zip_longest

from ludograph.boards.support.errors import LudographError, shown
from ludograph.rules.language.terms import (
    Bind,
    Block,
    Branch,
    Break,
    Call,
    Constant,
    Loop,
    Place,
    Question,
    Repeat,
    Statement,
    Term,
    Variable,
    free_variables,
    is_pause,
    parts,
)

Way = tuple[
    tuple[object, ...], ...
]  # to a statement: for each branch or loop round it, what decides that it is entered


class Origins:
    """What each name of a block is worked out from. A throw, a draw and an answer are open, wherever they came from."""

    def __init__(self, block: Block) -> None:
        self._origins: defaultdict[Variable, list[object]] = defaultdict(list)
        self._questions: list[tuple[Question, Way]] = []
        self._face_down = {id(question): picked for question, picked in _picked_in_secret(block)}
        first_ways: dict[Variable, Way] = {}
        for each, way in _statements(block, ()):
            if isinstance(each, Bind) and isinstance(each.value, Question):
                self._questions.append((each.value, way))
            if isinstance(each, Repeat) or (isinstance(each, Bind) and not each.renews):
                origin = each.value if isinstance(each, Bind) else each.values
                for variable in each.variables:
                    tests = _where_they_part(way, first_ways.setdefault(variable, way))
                    self.add(variable, (None if is_pause(origin) else origin, *tests) if tests else origin)
        # A listing inside an expression has names of its own.
        for inner in (each for each in parts(block) if isinstance(each, Bind)):
            for variable in (each for each in inner.variables if each not in first_ways and not inner.renews):
                self.add(variable, inner.value)

    def add(self, variable: Variable, origin: object) -> None:
        self._origins[variable].append(None if is_pause(origin) else origin)

    def check(self, names: Iterable[Variable], player: Term, question: Place) -> None:
        for reading in (reading for name in names for reading in self._unseen(name, player)):
            problem = f"is asked while a name holds what {shown(reading.text)} read, which may be a secret"
            remedy = "read it after the question, or keep it in a hidden zone or counter"
            raise LudographError(f"{shown(question.text)} {problem}; {remedy}.", question.path)

    def check_twins(self) -> None:
        """A player knows at which line they are asked, though like questions look the same."""
        for at, (question, way) in enumerate(self._questions):
            for other, other_way in self._questions[:at]:
                if other.name == question.name and self._plain(other.player) == self._plain(question.player):
                    for reading in self._unseen(_where_they_part(way, other_way), question.player):
                        problem = (
                            f"is asked in two places, and {shown(reading.text)} decides which, but may be a secret"
                        )
                        remedy = "ask once, and read the secret afterwards"
                        raise LudographError(f"{shown(question.place.text)} {problem}; {remedy}.", question.place.path)

    def given_away(self, names: Iterable[Variable], question: Question) -> Iterator[tuple[Place, Place]]:
        """Where another player made a hidden choice that one of the names shows, and where this one is asked."""
        picked = self._face_down[id(question)]
        for picking in (picked[name] for name in names if name in picked):
            if self._plain(picking.player) != self._plain(question.player):
                yield picking.place, question.place

    def _unseen(self, thing: object, player: Term) -> Iterator[Place]:
        """Where it reads a hidden counter or zone, unless that is surely the player's own."""
        names: set[Variable] = set()
        calls, asked = [*self._calls(thing, names)], self._plain(player)
        # A name that is set twice may still hold what it read when another player was meant.
        is_steady = all(len(self._origins[name]) <= 1 for name in names) or not any(
            self._origins[name] for name in free_variables(asked)
        )
        for call in (each for each in calls if each.word.guard):
            sources = [call] if call.word.hidden else self._calls(call.arguments[0], set())
            for secret in (each for each in sources if each.word.hidden):
                if not (secret.word.hidden == "owner" and is_steady and self._plain(secret.arguments[0]) == asked):
                    yield call.place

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
                return word, *map(self._plain, arguments)
            case Constant(_, value):
                return value
        return term


def _statements(block: Sequence[Statement], way: Way) -> Iterator[tuple[Statement, Way]]:
    for statement in block:
        yield statement, way
        if isinstance(statement, Branch):
            for arm in (statement.then, statement.otherwise):
                yield from _statements(arm, (*way, (statement.test,)))
        elif isinstance(statement, Repeat | Loop):
            breaks = (inner for each, inner in _statements(statement.body, ()) if isinstance(each, Break))
            yield from _statements(statement.body, (*way, (getattr(statement, "values", None), *breaks)))


def _where_they_part(way: Way, other: Way) -> tuple[object, ...]:
    """All that decides between two statements."""
    rest = dropwhile(lambda two: two[0] is two[1], zip_longest(way, other))
    return tuple(test for two in rest for test in two if test)


def _picked_in_secret(block: Block) -> Iterator[tuple[Question, dict[Variable, Question]]]:
    """Each question, with the names that then hold an earlier answer which lies in a hidden zone or counter."""
    answers: dict[Variable, Question] = {}
    hidden: dict[int, bool] = {}
    for statement, _ in _statements(block, ()):
        value = statement.value if isinstance(statement, Bind) else statement
        if not isinstance(statement, Bind | Call):
            continue
        source = next((answers[name] for name in free_variables(value) if name in answers), None)
        if isinstance(value, Question):
            yield value, {name: each for name, each in answers.items() if hidden[id(each)]}
            source, hidden[id(value)] = value, "card" in dict(value.chosen).values() and _hides(value.values)
        elif source and isinstance(value, Call) and (value.word.renews or (value.word.changes and value.word.hidden)):
            hidden[id(source)] = _hides(value)
        for name in statement.variables if isinstance(statement, Bind) else ():
            answers.pop(name, None)
            answers |= {name: source} if source else {}


def _hides(thing: object) -> bool:
    """Whether it speaks of a hidden zone, or sets a hidden counter."""
    return any(isinstance(each, Call) and each.word.hidden and not each.word.guard for each in parts(thing))
