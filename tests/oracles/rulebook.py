"""The rules of docs/game-file.md, played square by square with recursion and no matrices.

It shares only the board and the parsed file with the code under test. Cards are put back.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

NOTHING = {"move": None, "to": None, "next": None, "nth": 1, "lose_turns": 0, "end_turn": False, "again": False}


class Pawn(NamedTuple):
    square: object
    waits: int = 0
    misses: int = 0
    free: bool = False  # on a square that holds


def action(**keys):
    return SimpleNamespace(**{**NOTHING, "draw": None, "hold": None, **keys})


class Rulebook:
    def __init__(self, game):
        self.rules, self.decks, self.nodes = game.file.rules, game.file.decks, game.board.graph.nodes
        self.parameters = game.parameters
        self.ahead, self.behind, self.slides = defaultdict(list), defaultdict(list), defaultdict(list)
        for source, target, data in game.board.graph.edges(data=True):
            weight = float(data.get("weight", 1))
            if data["kind"] == "slide" and weight:
                self.slides[source].append((target, weight))
            elif data["kind"] == "track" and weight:
                self.ahead[source].append((target, weight))
                if data.get("back", True):
                    self.behind[target].append((source, 1))
        self.goals = {node for node, kind in self.nodes(data="kind") if kind == "goal"}
        (self.start,) = (node for node, kind in self.nodes(data="kind") if kind == "start")
        self.turn = cache(self.turn)

    def cards(self, deck):
        cards = self.decks[deck].cards
        return shares([((name, card), card.count) for name, card in cards.items() if card.count])

    def throws(self):
        """Each throw as (what conditions see, its action), with its chance."""
        roll = self.rules.roll
        if isinstance(roll, str) and roll in self.decks:
            return [(({"card": name, "roll": card.move}, card), p) for (name, card), p in self.cards(roll)]
        if isinstance(roll, str):
            count, sides = roll.split("d")
            faces = [(dice, 1) for dice in product(range(1, int(sides) + 1), repeat=int(count or 1))]
        elif isinstance(roll, dict):
            faces = [((int(face),), float(eval(str(weight), dict(self.parameters)))) for face, weight in roll.items()]
        else:
            faces = [((face,), 1) for face in roll]
        tallied = Counter()
        for dice, weight in faces:
            tallied[sum(dice), len(dice) > 1 and len(set(dice)) == 1] += weight
        return [(({"roll": n, "double": d}, action(move=n)), p) for (n, d), p in shares(tallied.items())]

    def walk(self, square, count, forwards, counts):
        """Where a walk ends, with None for a move that is not made."""
        if not count:
            return [(square, 1)]
        if square in self.goals and forwards:
            if self.rules.finish != "bounce":
                return [(square if self.rules.finish == "pass" else None, 1)]
            forwards = False
        if not forwards and self.at_wall(square):
            return [(square, 1)]
        ends = Counter()
        for step, p in shares((self.ahead if forwards else self.behind)[square]) or [(None, 1)]:
            onward = (
                [(None, 1)]
                if step is None
                else self.walk(step, count - counts(step), forwards or step in self.goals, counts)
            )
            for end, q in onward:
                ends[end] += p * q
        return list(ends.items())

    def at_wall(self, square):
        return square == self.start and (self.goals or not self.behind[square])

    def landings(self, square, act):
        if act.move and not (act.move < 0 and self.at_wall(square)):
            return self.walk(square, abs(act.move), act.move > 0, lambda _: True)
        if act.next:
            ((key, wanted),) = act.next.items()
            return self.walk(square, act.nth, True, lambda s: wanted in np.atleast_1d(self.nodes[s].get(key)).tolist())
        return [(act.to, 1)]

    def slide(self, square):
        ways = shares(self.slides[square])
        if self.rules.chain_slides:
            ways = [(end, p * q) for step, p in ways for end, q in self.slide(step)]
        return ways or [(square, 1)]

    def effect(self, square):
        return action(**({} if square in self.goals else self.nodes[square].get("effect", {})))

    def play(self, square, act, streak, chance, stopped=False, free=False):
        """(pawn, streak, chance) for each way that an action can end. A streak of None ends the turn."""
        if chance < 1e-15:
            return
        if act.lose_turns or act.end_turn or getattr(act, "hold", None):
            streak, stopped = None, True
        elif act.again and streak is None and not stopped:
            streak = 0
        if getattr(act, "draw", None):
            for (_, card), p in self.cards(act.draw):
                yield from self.play(square, card, streak, chance * p, stopped)
            return
        for landed, p in self.landings(square, act):
            for end, q in [(square, 1)] if landed is None else self.slide(landed):
                if landed is None or act.lose_turns:
                    waits = 0 if end in self.goals else act.lose_turns
                    yield Pawn(end, waits, free=free and landed is None), streak, chance * p * q
                else:
                    yield from self.play(end, self.effect(end), streak, chance * p * q, stopped)

    def throw(self, pawn, streak):
        hold, rules = self.effect(pawn.square).hold, self.rules
        for (facts, act), p in self.throws():
            again = meets(rules.again, facts)
            if hold and not pawn.free:
                freed = meets(hold["until"], facts)
                if not freed and pawn.misses + 1 != hold.get("tries"):
                    yield pawn._replace(misses=pawn.misses + 1 if "tries" in hold else 0), None, p
                    continue
                again = again and freed and hold.get("again", False)
            elif pawn.square == self.start and rules.enter is not None:
                if not meets(rules.enter, facts):
                    act = action()
                elif rules.enter_by == "step":
                    act = action(move=1)
            if again and streak + 1 == rules.again_limit:
                yield from self.play(pawn.square, rules.again_penalty, None, p, free=bool(hold))
            else:
                earned = (streak + 1 if rules.again_limit else 0) if again else None
                yield from self.play(pawn.square, act, earned, p, free=bool(hold))

    def turn(self, pawn):
        if pawn.square in self.goals:
            return {pawn: 1.0}
        if pawn.waits:
            return {pawn._replace(waits=pawn.waits - 1): 1.0}
        ends, going, throw = Counter(), {(pawn, 0): 1.0}, self.all_throws
        while sum(going.values()) > 1e-14:
            going, before = Counter(), going
            for state, p in before.items():
                for after, streak, q in throw(*state):
                    if streak is None or after.square in self.goals:
                        ends[after] += p * q
                    else:
                        going[after, streak] += p * q
        return ends

    def all_throws(self, pawn, streak):
        known = self.__dict__.setdefault("known", {})
        if (pawn, streak) not in known:
            known[pawn, streak] = list(self.throw(pawn, streak))
        return known[pawn, streak]

    def chain(self):
        """The states that a pawn can reach, the start first, and their dense matrix."""
        states = [Pawn(self.start)]
        for state in states:
            states += [after for after in self.turn(state) if after not in states]
        return states, np.array([[self.turn(a).get(b, 0) for b in states] for a in states])

    def position(self, turns):
        states, matrix = self.chain()
        cloud = Counter()
        for state, p in zip(states, np.linalg.matrix_power(matrix, turns)[0], strict=True):
            cloud[str(state.square)] += p
        return {str(node): cloud[str(node)] for node in self.nodes}


def shares(weighted):
    total = sum(weight for _, weight in weighted)
    return [(item, weight / total) for item, weight in weighted if weight]


def meets(condition, facts):
    if isinstance(condition, list | tuple):
        return any(meets(each, facts) for each in condition)
    if condition == "double":
        return facts["double"]
    return condition is not None and condition in (facts["roll"], facts.get("card"))
