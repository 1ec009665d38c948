"""Seeded random game files that mix all the keys of tracks, and of maps."""

import random

import tomlkit
from helpers import game_from

import ludograph as lg

ROLLS = ["d2", "d3", "d4", "2d2", "2d3", [1, 2, -1], [0, 1, 3, -2], {"1": 3, "2": 1, "4": 2}]
THROWS = [1, 2, [1, 3], "double", "roll >= 3", "roll % 2 == 0", "2, 4", "roll / 2 == 1", "double or roll == 1"]
MEETINGS = ["share", "capture", "swap", "block", "back", "skip"]
CONDITIONS = [
    "me.coins >= 1",
    "me.last",
    "roll > 1",
    "pot < 3",
    "high != low",
    "me.place == 1",
    "len(square.pawns) < 2",
]
STATEMENTS = ["me.coins += 1", "me.coins -= 1; pot += 1", "pot += square.toll", "for p in me.rivals: p.coins -= roll"]


class Picker(random.Random):
    def maybe(self, odds, **keys):
        return keys if self.random() < odds else {}


def playable(write, seed, **options):
    """The text of a file that loads."""
    return playable_game(write, seed, **options).document.text


def playable_game(write, seed, **options):
    """Candidates that the product refuses are passed over."""
    pick = Picker(seed)
    while True:
        text = tomlkit.dumps({"format": 1, "name": "Mixed", **write(pick, **options)})
        try:
            return game_from(text).start().game
        except lg.LudographError:
            continue


def track_game(pick, *, alone=False):
    """With `alone`, it has only the keys that a lone pawn's chain can follow."""
    size, joint = pick.randint(5, 12), float(not alone)
    counts = joint * (pick.random() < 0.5)

    def rules_of(odds):
        when, do = pick.choice(CONDITIONS), pick.choice(STATEMENTS)
        return pick.maybe(counts * odds, when=when) | pick.maybe(counts * odds, do=do)

    def order():
        moving = [{}, {"move": pick.choice([-3, -1, 1, 2])}, {"to": pick.randrange(size)}, {"next": {"toll": 1}}]
        timing = [{}, {}, {"lose_turns": pick.randint(1, 2)}, {"again": True}, {"end_turn": True}]
        return pick.choice(moving) | pick.choice(timing) | rules_of(0.3)

    def effect():
        hold = {
            "until": pick.choice(THROWS),
            **pick.maybe(0.6, tries=pick.randint(1, 3)),
            **pick.maybe(0.3, again=True),
        }
        own = [{"hold": hold}, {"draw": "luck"}, *([] if alone else [{"trap": True}, {"repeat": True}])]
        timing = pick.choice([{}, {}, {}, {"again": True}, {"end_turn": True}, {"lose_turns": 1}])
        return order() if pick.random() < 0.5 else pick.choice(own) | timing | rules_of(0.2)

    def edge():
        source, target = pick.sample(range(size), 2)
        return {"from": source, "to": target, "weight": pick.randint(1, 3), **rules_of(0.4)}

    squares = {str(n): {} for n in range(size)}
    for n in pick.sample(range(size), 2):
        squares[str(n)]["toll"] = 1
    for n in pick.sample(range(size), pick.randint(1, 4)):
        squares[str(n)]["effect"] = effect()
    for n in pick.sample(range(1, size), 3):
        squares[str(n)] |= pick.maybe(0.2 * joint, meet=pick.choice(MEETINGS)) | pick.maybe(0.2 * joint, safe=True)
        squares[str(n)] |= pick.maybe(0.15 * joint, capacity=1) | pick.maybe(0.05 * joint, home=True)
        squares[str(n)] |= pick.maybe(0.3 * counts, passing=pick.choice(STATEMENTS))
    board = {pick.choice(["squares"] * 5 + ["ring"]): size}
    if pick.random() < 0.15 * joint:
        board = {"paths": [["a", f"0..{size - 1}", "x"], ["b", f"{size - 1}..0", "y"], ["c", f"2..{size - 1}", "x"]]}
    board["slides"] = [edge() for _ in range(pick.randint(0, 3))]
    board["track"] = [edge() | pick.maybe(0.3, back=False) for _ in range(pick.choice([0, 0, 1, 2]))]
    cards = {f"card{n}": order() | {"count": pick.randint(1, 2)} for n in range(3)} | {"blank": {"count": 2}}
    steps = {"one": {"move": 1, "count": 3}, "two": {"move": 2, "count": 2}, "odd": order()}
    decks = {"luck": {"cards": cards}, "steps": {"cards": steps}}
    for deck in decks.values():
        deck["put_back"] = alone or pick.random() < 0.5
    rules = {"roll": pick.choice([*ROLLS, "steps"]), "finish": pick.choice(["exact", "bounce", "pass"])}
    throws = ["one", ["two", "odd"], 2, "card == 'odd'", "roll == 1"] if rules["roll"] == "steps" else THROWS
    rules |= pick.maybe(0.3, enter=pick.choice(throws), enter_by=pick.choice(["step", "roll"]))
    rules |= pick.maybe(0.5, again=pick.choice(throws)) | pick.maybe(0.4, again_limit=pick.randint(1, 3))
    rules |= pick.maybe(0.4, again_penalty=order()) | pick.maybe(0.2, chain_slides=True)
    tables = {"kind": "track", "board": board, "squares": squares, "decks": decks, "rules": rules}
    if alone:
        return tables
    rules |= {"players": pick.choice([1, 2, 2, 3]), "pawns": pick.choice([1, 1, 2, 3]), "meet": pick.choice(MEETINGS)}
    rules |= pick.maybe(0.2, capacity=pick.randint(1, 2)) | pick.maybe(0.2, barrier=pick.randint(1, 2))
    rules |= pick.maybe(0.3, capture_again=True) | pick.maybe(0.4, forks="choose") | pick.maybe(0.2, roll_on=True)
    rules |= pick.maybe(0.25, bust=pick.choice(throws)) | pick.maybe(0.2, rethrows=pick.randint(1, 2))
    rules |= pick.maybe(0.2, rounds=pick.randint(2, 9)) | pick.maybe(0.15, cooperative=True)
    if counts:
        tables["counters"] = {"coins": {"of": "player", "start": 1, "max": 3}, "pot": {"max": 5}}
        tables |= pick.maybe(0.4, endings={"rich": {"when": "pot == 5 or round > 12", "winners": "me.coins > 1"}})
        rules |= pick.maybe(0.3, each_turn="pot += me.home + 1; me.coins += roll == 2")
        rules |= pick.maybe(0.4, score="me.coins", tie_break="-me.to_go") | pick.maybe(0.2, standing="me.home")
    return tables


ACTIONS = {
    "place": ("slot", "slot.owner in (me, nobody) and me.supply[slot.layer] > 0", "place(slot); slot.moss += 1"),
    "step": (
        "lane in lanes if lane.open and lane.source.owner == me",
        "lane.target.owner in (me, nobody) and lane.source != lane.target",
        "move(lane.source, lane.target); me.camp = lane.target.site",
    ),
    "lift": ("slot in slots if not slot.empty for n in range(2)", "true", "if n == 0: remove(slot)\nelse: clear(slot)"),
    "discard": ("slot", "slot.owner in me.rivals", "discard(slot); clock += 1"),
    "delete": ("bridge", "bridge.owner != me", "delete(bridge); clock += 1"),
    "fray": ("lane in lanes", "lane.wear < 3", "lane.wear += 1\nif lane.wear > 1: delete(lane)"),
    "direct": ("crossing", "bridge.reverse.open", "direct(bridge)"),
    "narrow": ("bridge in crossings for n in layers", "bridge[n].standing", "direct(bridge[n]); claim(bridge[n])"),
    "claim": ("bridge", "bridge.owner == nobody", "claim(bridge); me.coins += bridge.weight"),
    "add": (
        "a, b in pairs(sites)",
        "len(bridges) < 8 and distance(a, b) != 1 and a[0] != b[0]",
        "new = add(b, a); claim(new, me.next)",
    ),
    "rope": ("a, b in pairs(slot for slot in slots if slot.layer == 0)", "len(bridges) < 8", "add(a, b)"),
    "contract": ("crossing", "len(sites) > 2", "contract(bridge, keep_parallel=turns % 3 == 0)"),
    "join": ("a in sites for b in sites if a != b", "len(sites) > 3", "contract(a, b)"),
    "fuse": ("lane in lanes", "len(slots) > 3", "contract(lane)"),
    "rule": ("site in sites if site.mayor != me", "connected(site, me.camp)", "site.mayor = me; me.coins += site.gold"),
    "earn": ("", "me.coins < 4", "for site in reach(me.camp, step.owner != me): me.coins += site.degree % 2"),
}


def map_game(pick):
    size, layers, players = pick.randint(4, 6), pick.choice([1, 1, 2, 3]), pick.choice([1, 2, 2, 3])
    bridges = [
        dict(zip(("from", "to"), pick.sample(range(size), 2), strict=True))
        | pick.maybe(0.2, directed=True)
        | pick.maybe(0.3 if at else 1, weight=pick.randint(1, 3))
        | pick.maybe(0.15, owner=pick.randint(1, 3))
        | pick.maybe(0.2, layers=[pick.randrange(layers)])
        for at in range(pick.randint(4, 7))
    ]
    sites = {str(n): pick.maybe(0.5 if n else 1, gold=n + 1) | pick.maybe(0.3, owner=n % 3 + 1) for n in range(size)}
    rules = {
        "players": players,
        "first": pick.randint(1, players),
        "stuck": pick.choice(["pass"] * 3 + ["lose", "end"]),
    }
    rules |= pick.maybe(0.3, roll=pick.choice(["d2", "2d2"])) | pick.maybe(0.15, cooperative=True)
    rules["score"] = "me.coins + me.aside + sum(slot.height + slot.moss for slot in slots if slot.owner == me)"
    rules |= pick.maybe(0.4, tie_break="len(me.camp.neighbours)") | pick.maybe(0.3, standing="me.coins - me.supply % 7")
    phases = {"early": pick.choice([{"rounds": 1}, {"until": "clock > 1 or round > 3"}]), "late": {}}
    phases["late"] |= pick.maybe(0.4, rounds=2, next="early")
    tables = {"kind": "map", "board": {"sites": size, "layers": layers, "bridges": bridges}, "sites": sites}
    tables |= pick.maybe(0.7, pieces={"supply": pick.randint(1, 3)}) | pick.maybe(0.4, phases=phases)
    tables["counters"] = {
        "clock": {"max": 6},
        "coins": {"of": "player", "start": [0, 1, 2], "max": 9},
        "camp": {"of": "player", "holds": "site", "start": [0, 2, "nowhere"]},
        "mayor": {"of": "site", "holds": "player"},
        "moss": {"of": "slot", "min": -1, "max": 2},
        "wear": {"of": "lane", "start": 1},
    }
    tables["actions"], names = {}, pick.sample(sorted(ACTIONS), pick.randint(2, 4))
    for name in names:
        action = dict(zip(("choose", "when", "do"), ACTIONS[name], strict=True))
        action |= pick.maybe(0.2, then=pick.choice(["if clock < 2: clock += 1; again()", f'again("{names[-1]}")']))
        action |= pick.maybe(0.15, dice="d3", then="me.coins += roll") | pick.maybe(0.15, wins="me.coins > 5")
        action |= pick.maybe(0.1, seats=[1, 3]) | pick.maybe(0.3 * (name == names[-1]), follow_up=True, then="")
        action |= pick.maybe(0.4 * ("phases" in tables), phase=pick.choice(list(phases)))
        action |= pick.maybe(0.3 * ("roll" in rules), when=f"({action['when']}) and roll % 2 == 0")
        tables["actions"][name] = action
    tables["endings"] = {"late": {"when": "round > 7", "winners": "me.coins % 2 == 0"}}
    tables["endings"] |= pick.maybe(0.5, clock={"when": "clock == 6"})
    return tables | {"rules": rules}
