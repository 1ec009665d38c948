"""Seeded random map games, whose rules are made of all that the planner rewrites."""

import random

from helpers import map_of

BOARDS = [
    {"grid": [4, 3], "directions": 8},
    {"grid": [5, 4], "directions": 4},
    {"grid": [8, 8], "directions": 8},  # one cell of bits, to the last
    {"grid": [9, 8], "directions": 4},
    {"hexes": [4, 4], "directions": 6},
    {"grid": [13, 10], "directions": 4},
    {"grid": [3, 3], "directions": 4, "layers": 2},
]
EDITS = [
    [],
    [],
    ["delete bridge 1,1 2,1"],
    ["delete site 1,1"],
    ["add bridge 0,0 2,2"],
    ["add bridge 2,0 0,0 direction=east"],  # on the narrowest board a ring, and on the others a fork
    ["set board.directed=true"],
]
REWRITES = ["", "", "", "delete(way)", "contract(way)"]


class Rules:
    def __init__(self, chance, board):
        self.chance, self.names = chance, 0
        self.layer = "[0]" if "layers" in board else ""

    def pick(self, depth, simple, *deeper):
        """Each is a text, or a function that gives one."""
        found = self.chance.choice([*simple, *(deeper if depth > 0 else ())])
        return found() if callable(found) else found

    def direction(self):
        return self.chance.choice(['"east"', '"west"', '"east"', 'opposite("east")', "first(directions)"])

    def player(self):
        return self.chance.choice(["me", "me", "me.next", "nobody"])

    def site(self, known, depth=1):
        return self.pick(
            depth,
            [known[-1]] * 4 + known,
            lambda: f"toward({self.site(known, depth - 1)}, {self.direction()})",
            lambda: f"toward({known[-1]}, {self.direction()})",
        )

    def loop(self, known, depth, item):
        self.names += 1
        name, step = f"c{self.names}", ["step.target"]
        source = self.pick(
            0,
            [
                *["sites"] * (3 if len(known) < 3 else 0),
                lambda: f"{self.site(known)}.neighbours",
                lambda: f"line({self.site(known)}, {self.direction()}, {self.test(step, 0)})",
                lambda: f"line({self.site(known)}, way{name}, {self.test(step, 0)})",
                lambda: f"reach({self.site(known)}, {self.test([*known[:1], *step], 0)})",
            ],
        )
        outer = f"for way{name} in directions " if f"way{name}" in source else ""
        filters = "".join(f" if {self.test([*known, name], depth - 1)}" for _ in range(self.chance.randrange(3)))
        return f"{item([*known, name], depth - 1)} {outer}for {name} in {source}{filters}"

    def number(self, known, depth):
        def of_many(word):
            return lambda: f"{word}({self.loop(known, depth, self.number)})"

        return self.pick(
            depth,
            [
                *(lambda key=key: f"{self.site(known)}.{key}" for key in ("x", "y", "x", "y", "degree")),
                lambda: f"{self.site(known)}{self.layer}.height",
                lambda: f"{self.site(known)}.mark",
                lambda: str(self.chance.randrange(4)),
                "me.seat",
            ],
            lambda: f"({self.number(known, depth - 1)} {self.chance.choice('+-*')} {self.number(known, 0)})",
            lambda: f"(({self.number(known, depth - 1)} - 2) {self.chance.choice(['//', '%'])} 2)",
            lambda: f"distance({self.site(known)}, {self.site(known)})",
            lambda: f"sum({self.loop(known, depth, self.test)})",
            *map(of_many, ("sum", "len", "min", "max", "span", "first")),
        )

    def test(self, known, depth):
        def joined(word):
            return lambda: f"({self.test(known, depth - 1)} {word} {self.test(known, depth - 1)})"

        def of_many(word):
            return lambda: f"{word}({self.loop(known, depth, self.test)})"

        return self.pick(
            depth,
            [
                lambda: f"{self.site(known)}{self.layer}.empty",
                lambda: f"(not {self.site(known)}{self.layer}.empty)",
                lambda: f"{self.site(known)}{self.layer}.owner == {self.player()}",
                lambda: f"{self.player()} != {self.site(known)}{self.layer}.owner",
                lambda: f"{self.site(known)}{self.layer}.owner in me.rivals",
                lambda: f"{self.site(known)} {self.chance.choice(['==', '!='])} {self.site([*known, 'nowhere'][::-1])}",
                lambda: (
                    f"{self.number(known, depth)} {self.chance.choice(['==', '==', '<', '>='])} {self.number(known, 0)}"
                ),
            ],
            *map(joined, ("and", "and", "or")),
            *map(of_many, ("any", "any", "any", "all")),
            lambda: f"(not {self.test(known, depth - 1)})",
            lambda: f"connected({self.site(known)}, {self.site(known)}, {self.test(['step.target'], 0)})",
            lambda: f"any(each.owner == me and each.height < 3 for each in {self.site(known)}.slots)",
            lambda: f"after(clear({known[-1]}{self.layer}), {self.test(known, depth - 1)})",
        )


def random_map_game(seed):
    chance = random.Random(seed)
    board, edits, rewrite = chance.choice(BOARDS), chance.choice(EDITS), chance.choice(REWRITES)
    rules, depth = Rules(chance, board), 1 if board.get("grid", [0])[0] > 7 else 2
    slot, origin = f"site{rules.layer}", ['site("0,0")']
    actions = {
        "put": {"choose": "site", "when": f"{slot}.empty", "do": f"place({slot}); site.mark += 1"},
        "take": {
            "choose": "site",
            "when": f"not {slot}.empty and {rules.test(['site'], depth)}",
            "do": f"remove({slot})",
        },
        "step": {
            "choose": f"a in sites if a{rules.layer}.owner == me for b in a.neighbours if {rules.test(['a', 'b'], 1)}",
            "do": f"clear(b{rules.layer}); move(a{rules.layer}, b{rules.layer})",
        },
    }
    for name in ("ask", "wonder", "doubt"):
        listed = rules.loop(["site"], 1, lambda known, _: known[-1])
        do = f"for each in ({listed}):\n    tally = (3 * tally + each.x + {rules.number(['site', 'each'], 1)}) % 1000"
        actions[name] = {"choose": "site", "when": rules.test(["site"], depth), "do": do}
    if rewrite:
        actions["cut"] = {"choose": "way in bridges if way.source.x == 1 and way.source.y == 0", "do": rewrite}
    return map_of(
        board=board,
        edits=edits,
        counters={"mark": {"of": "site", "max": 3}, "tally": {"max": 1000}},
        actions=actions,
        rules={
            "players": chance.choice([2, 3]),
            "score": rules.number(origin, depth + 1),
            "standing": f"sum({rules.loop(origin, depth, rules.test)})",
        },
    )
