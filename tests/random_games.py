"""Seeded random boards, rules and edits."""

import random

from helpers import game_of

import ludograph as lg

ROLLS = ["d2", "d3", "d6", "2d2", "2d3", [1, 2, -1], [0, 1, 3, -2], {"1": 3, "2": 1, "4": 2}]


def random_edit(chance, game):
    board = game.board
    a, b = chance.sample(board.names, 2)
    edge = chance.choice(board.edges)
    ends = f"{edge.kind} {edge.source} {edge.target}"
    return chance.choice(
        [
            *(f"add slide {a} {b}", f"add slide {b} {a}", f"add track {a} {b}", f"add track {a} {b} weight=3"),
            *(f"{verb} {ends}" for verb in ("delete", "reverse", "contract", "subdivide")),
            *(f"redirect {ends} {a}", f"delete square {a}", f"contract square {a} {b}", f"set {ends} weight=0.5"),
            *("delete slide * * where span < 0", f"set square {a} kind=goal", "set finish=bounce"),
        ]
    )


def random_action(chance, size):
    return chance.choice(
        [
            {"move": chance.choice([-3, -1, 2])},
            {"to": chance.randrange(size)},
            {"lose_turns": chance.randint(1, 2)},
            {"again": True},
            {"end_turn": True},
            {"move": 1, "again": True},
            {"move": -2, "lose_turns": 1},
        ]
    )


def random_game(seed, *, effects):
    """A game that can be played. Candidates that the product refuses are passed over."""
    chance = random.Random(seed)
    while True:
        size = chance.randint(5, 14)
        rules = {"roll": chance.choice(ROLLS), "finish": chance.choice(["exact", "bounce", "pass"])}
        tables = {"board": {chance.choice(["squares"] * 3 + ["ring"]): size}, "rules": rules}
        if effects:
            cards = {f"card{n}": {**random_action(chance, size), "count": chance.randint(1, 2)} for n in range(3)}
            tables["decks"] = {"luck": {"put_back": True, "cards": {**cards, "blank": {"count": 4}}}}
            holds = [{"hold": {"until": 2}}, {"hold": {"until": [1, 4], "tries": 3, "again": chance.random() < 0.5}}]
            choices = [*holds, {"draw": "luck"}, {"draw": "luck"}, *(random_action(chance, size) for _ in range(4))]
            tables["squares"] = {str(n): {"effect": chance.choice(choices)} for n in chance.sample(range(size), 3)}
            rules |= chance.choice([{}, {"enter": 2}, {"enter": [1, 3], "enter_by": "roll"}])
            rules |= chance.choice([{}, {"again": 2}, {"again": "double", "again_limit": 3}])
            rules |= chance.choice([{}, {}, {"again_limit": 2, "again_penalty": {"to": 1}}])
        else:
            rules["chain_slides"] = chance.random() < 0.3
        try:
            game = game_of(**tables)
            for _ in range(chance.randint(1, 4)):
                game = game.edit(random_edit(chance, game))
        except lg.LudographError:
            continue
        return game
