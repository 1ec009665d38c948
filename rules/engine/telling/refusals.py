"""Why an action has no move, or none that chooses a given thing: the turn may bar it, or its own conditions."""

import ast
import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ludograph.boards.support.errors import called, listing
from ludograph.rules.engine import agenda
from ludograph.rules.engine.actions import choice_source
from ludograph.rules.engine.moves import PASS, chosen
from ludograph.rules.engine.records import Action, Offer
from ludograph.rules.engine.telling.bars import Bar, bar_in, bar_of, named
from ludograph.rules.engine.telling.failing import Candidate, Examiner, Part, condition, targets
from ludograph.rules.engine.telling.probing import Value
from ludograph.rules.language.terms import Call, Constant, Place, parts

FAR = (math.inf,)  # from being legal


class Refusal(NamedTuple):
    distance: tuple[float, ...]
    bar: Bar
    is_general: bool = False  # whether it is about the turn, and not about this action


class Refusals:
    """For the seat to move. `legal` has the codes of its moves."""

    def __init__(self, examiner: Examiner, legal: Collection[int]) -> None:
        self._examiner, self._probe, self._legal = examiner, examiner.probe, legal
        self._book, self._state = examiner.probe.book, examiner.probe.book.state
        self._turn = turn = self._probe.now(self._state)
        self._offer: Offer | None = self._probe.now.decoded(turn.subject, Offer) if turn.step == agenda.ASK else None

    def is_legal(self, number: int, sought: Collection[Value] = ()) -> bool:
        """Whether the action has a move that chooses any of these, or with none, any move."""
        return any(not sought or not {*row}.isdisjoint(sought) for row in self._choices(number))

    def is_due(self, number: int) -> bool:
        return self.of_turn(number) is None

    def of_turn(self, number: int) -> Refusal | None:
        """What keeps the action from being on offer now. A pass has the number PASS."""
        if waiting := self._waiting(number):
            return Refusal(FAR, waiting, is_general=True)
        if number == PASS:
            return Refusal(FAR, Bar("you may pass only when you have no move"))
        action, turn = self._state.actions[number], self._turn
        name, table, path = action.name, self._book.action_tables.get(action.name), ("actions", action.name)
        if table and table.phase is not None and not (action.phases >> turn.phase) & 1:
            phase = self._state.phases[turn.phase].name
            clause = f"the action {name} is for the {called('phase', table.phase)}, and this is {phase}"
            return Refusal(FAR, Bar.of_key(clause, (*path, "phase"), table.phase))
        if table and table.seats is not None and turn.actor not in table.seats:
            clause = f"the action {name} is for {called('seat', table.seats)}, and you have seat {turn.actor}"
            return Refusal(FAR, Bar.of_key(clause, (*path, "seats"), table.seats))
        if action.follow_up and not self._offer and turn.subject == agenda.ANY_ACTION:
            when = "between throws" if action.offer == agenda.BETWEEN_THROWS else "when a rule calls for it"
            clause = f"the action {name} is on offer only {when}"
            if call := next((place for offer, place in self._calls() if number in self._due(offer)), None):
                return Refusal(FAR, Bar(f"{clause}, as this one does", call.text, call.path))
            return Refusal(FAR, Bar.of_key(clause, (*path, "follow_up"), True) if table else Bar(clause))
        return None

    def of_rules(self, number: int, sought: Collection[Value] = ()) -> Refusal:
        """For a question or an action of the file's that is on offer, and is known to have no such move."""
        action = self._state.actions[number]
        if action.asked:
            return Refusal((0,), self._of_answers(number, sought).led_by(f"for {action.name},"))
        nearest = self._examiner.nearest(self._candidates(action, sought))
        if nearest and nearest.failures:
            bar, distance = bar_of(self._examiner, nearest.failures[0], nearest.names), self._examiner.distance(nearest)
            known = nearest.names
        else:  # all that is left is a short form about the throw
            when, known = self._book.action_tables[action.name].when, nearest.names if nearest else {}
            bar, distance = bar_in(self._examiner, when, ("actions", action.name, "when"), known), (1,)
        choice = f" with {named(self._examiner, known)}" if known else ""
        return Refusal(distance, bar.led_by(f"for {action.name}{choice},"))

    def _choices(self, number: int) -> Iterator[list[Value]]:
        """What each of its legal moves chooses."""
        for move in (move for move in self._legal if move & PASS == number):
            types = enumerate(map(str, self._state.actions[number].chosen.values()) if move != PASS else ())
            yield [self._probe.chosen(of_type, chosen(move, place)) for place, of_type in types]

    def _waiting(self, number: int) -> Bar | None:
        """Something else must be done first."""
        actions, offer, subject = self._state.actions, self._offer, self._turn.subject
        if offer:
            due = self._due(offer)
        elif subject == agenda.ONLY_PASS:
            return Bar("you sit this turn out, and can only pass")
        elif subject == agenda.ANY_ACTION:
            return None
        else:
            due = [at for at, action in enumerate(actions) if action.offer == subject]
        if number in due:
            return None
        names = " or ".join([*(actions[at].name for at in due), *(["pass"] if PASS in self._legal else [])])
        if not offer:
            return Bar(f"your turn must go on with {names}")
        place = self._asked_at(offer)
        return Bar(f"a rule is waiting for your answer: {names}", place.text, place.path)

    def _due(self, offer: Offer) -> list[int]:
        if offer.answers:
            return [offer.question]
        return [at for at in range(len(self._state.actions)) if (offer.actions >> at) & 1]

    def _calls(self) -> Iterator[tuple[Offer, Place]]:
        """Where the rules offer actions."""
        for call in (each for each in parts(tuple(self._book.routines.rules)) if isinstance(each, Call)):
            values = (each.value for each in call.arguments if isinstance(each, Constant))
            yield from ((value, call.place) for value in values if isinstance(value, Offer))

    def _asked_at(self, offer: Offer) -> Place:
        if offer.answers:
            return offer.answers.rule.place
        return next(place for each, place in self._calls() if each is offer)

    def _of_answers(self, number: int, sought: Collection[Value]) -> Bar:
        """The waiting rule's names are unknown here, so its text is looked into only if that gives its answers."""
        assert self._offer
        place, answers = self._asked_at(self._offer), {*map(tuple, self._choices(number))}
        match question := condition(place.text, place.path[:-1], {}):
            case Part(node=ast.Call(ast.Attribute(asked), [values])):
                listed = question.at(values).knowing(dict.fromkeys(["me", ast.unparse(asked)], self._probe.me))
                found = self._probe.find(*listed, many=True)
                if found and {*found.rows} == answers and (failures := self._examiner.absence(listed, sought)):
                    bar = bar_of(self._examiner, failures[0])
                    return bar._replace(path=place.path) if bar.path[:-1] == place.path[:-1] else bar
        names = listing(dict.fromkeys(", ".join(map(self._probe.name, row)) for row in self._choices(number)), 6)
        return Bar(f"that is no answer to {place.text}, which offers {names}", place.text, place.path)

    def _candidates(self, action: Action, sought: Collection[Value]) -> Iterator[Candidate]:
        examiner, table, path = self._examiner, self._book.action_tables[action.name], ("actions", action.name)
        me = {"me": self._probe.me}
        first, last = list[Part](), list[Part]()
        typical = {name: Value(str(of_type), 0) for name, of_type in action.chosen.items()}
        when = condition(table.when, (*path, "when"), me) if table.when not in (None, "") else None
        last += [when] if when and self._probe.is_condition(*when.knowing(typical)) else []
        if table.cost is not None and self._turn.actor == self._turn.seat:  # a reply out of turn is free
            cost = table.cost.strip() if table.cost.strip().isalnum() else f"({table.cost})"
            affordable = condition(f"{cost} <= points_left", (*path, "cost"), me)
            assert affordable
            (first if self._probe.is_condition(*affordable) else last).append(affordable)
        start = examiner.tested(Candidate({}), *first)
        if start.failures or not action.chosen:
            yield examiner.tested(start, *last) if not action.chosen else start._replace(is_whole=False)
            return
        source = choice_source(table, path)
        choice = Part(source, source.expression, me)
        assert isinstance(choice.node, ast.GeneratorExp)
        loops, types = choice.node.generators, {each.type for each in sought}
        fitting = [at for at, loop in enumerate(loops) if types & {typical[name].type for name in targets(loop)}]
        for by in fitting or [0]:
            wanted = [each for each in sought if each.type in {typical[name].type for name in targets(loops[by])}]
            yield from (examiner.tested(each, *last) for each in examiner.candidates(choice, loops, wanted, by))
