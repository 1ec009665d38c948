"""Seeded random games with cards, zones, secrets, questions, throws, strategies, metrics and a brief.

Most are sound. The rest break a rule of the language, such as reading a secret, and must be refused with a place.
"""

from mixed_games import Picker

SIGHTS = ["all", "all", "nobody", [1]]
ABOUTS = ["", "Draw two.", "  ", "a\n\nb", "<b>*#{x}$ \\", "Würfel 骰子", '"', "x" * 300]
TARGETS = ["length.mean<=12", "win.1=50%+-5%", "own.held>=1", "win.gap<2%"]


class Writer:
    """`names` has the local names that a rule may use, by type."""

    def __init__(self, pick, noun, slips):
        self.pick, self.noun, self.slips, self.serial = pick, noun, slips, 0

    def one(self, depth, simple, *deeper):
        """Each is a text, in which {type} stands for something of that type."""
        return self.pick.choice([*simple, *(deeper if depth > 0 else ())])

    def filled(self, text, names, depth):
        *pieces, last = text.split("}")
        pairs = (piece.split("{") for piece in pieces)
        return "".join(before + self.of(kind, names, depth - 1) for before, kind in pairs) + last

    def of(self, kind, names, depth=2):
        if kind == "serial":  # which keeps questions about different things apart
            self.serial += 1
            return str(self.serial)
        if self.pick.random() < self.slips:
            return self.filled(self.pick.choice(SLIPS), names, depth)
        simple, deeper = EXPRESSIONS[kind]
        text = self.one(depth, [*simple, *names.get(kind, ()) * 3], *deeper)
        return self.filled(text.replace("SPOT", self.noun), names, depth)

    def block(self, names, depth=2, *, in_loop=False):
        lines = []
        for _ in range(self.pick.randint(1, 3)):
            self.serial += 1
            name, kind = f"n{self.serial}", self.pick.choice(list(NAMED))
            form = self.one(depth, ["do", "do", "name", *["break"] * in_loop], "if", "if", "loop")
            if form == "do":
                lines += self.filled(self.pick.choice([*STATEMENTS, *MOVES[self.noun]]), names, 2).split("\n")
            elif form == "name":
                lines.append(f"{name} = {self.filled(self.pick.choice(NAMED[kind]), names, 2)}")
                names = names | {kind: (*names.get(kind, ()), name)}
            elif form == "break":
                lines.append(f"if {self.of('test', names, 1)}: break")
            elif form == "if":
                lines.append(f"if {self.filled(self.pick.choice(ASKING), names, 2)}:")
                lines += self.inner(names, depth, in_loop)
                lines += ["else:", *self.inner(names, depth, in_loop)] if self.pick.random() < 0.3 else []
            elif kind == "test":
                lines += [f"while {self.pick.choice(GOING_ON)}:", *self.inner(names, depth, True)]
            else:
                lines.append(f"for {name} in {self.filled(self.pick.choice(MANY[kind]), names, 1)}:")
                lines += self.inner(names | {kind: (name,)}, depth, True)
        return lines

    def inner(self, names, depth, in_loop):
        return [f"    {line}" for line in self.block(names, depth - 1, in_loop=in_loop)]

    def rule(self, names=None, depth=2):
        return "\n".join(self.block(names or {}, depth))


EXPRESSIONS = {  # by type: the simple ones, and those with parts
    "number": (
        ["0", "1", "2", "me.coins", "pot", "round", "me.goods['ore']", "sum(me.goods)", "held", "stake"],
        [
            *("len({zone})", "{card}.worth", "{player}.coins", "({number} + {number})", "({number} // 2)"),
            *("min({number}, 2)", "sum(each.worth for each in {open})", "({number} if {test} else {number})"),
            *("[0, 1, 3][{number}]", "{card}.steps[{number}]", "twice({number})", "{player}.seat", "me.bid"),
            "max((each.worth for each in {open} if each.suit == 'red'), default=1)",
        ],
    ),
    "test": (
        ["true", "me.coins > 0", "pot < 3", "me.sworn", "in_last_round"],
        [
            *("{number} < {number}", "{card} in {open}", "{card} != nothing", "{card}.suit == 'red'", "not {test}"),
            *("({test} and {test})", "({test} or {test})", "{player} == {player}", "playable({card})", "{player}.out"),
            *("any(each.worth > {number} for each in {open})", "{card}.deck == 'deck'", "{card}.zone == {zone}"),
            *("{card}.name == 'ace'", "after(discard({card}), len(market) > 1)", "{card}.SPOT == SPOT(1)"),
        ],
    ),
    "player": (["me", "me", "me.next", "active"], ["player(1)", "{player}.next", "first(me.rivals)", "leader"]),
    "card": (
        ["first(one for one in me.hand)", "first(one for one in market)", "card('ace')"],
        ["{open}['ace']", "first(one for one in {open})", "nothing"],
    ),
    "open": (["me.hand", "market", "market", "deck.discards", "drawn"], ["SPOT(1).stock"]),
    "zone": (["me.hand", "market", "deck", "me.own", "box"], ["{player}.hand", "{open}", "{pile}.discards"]),
    "pile": (["deck", "deck", "me.own", "events"], []),
}
STATEMENTS = [
    *("pot += {number}", "{player}.coins += {number}", "me.bid = {number}", "me.goods['wood'] += 1", "pass"),
    *("me.sworn = {test}", "leader = {player}", "pot, me.coins = me.coins, pot", "pay({player}, {number})"),
    *("if len(deck) > 1: deal(deck, {zone})", "if len(deck) > 2: deal(deck, {player}.hand, 2)", "shuffle({pile})"),
    *(
        "if len(me.hand) > 0: deal(me.hand, {zone})",
        "move({zone}, {zone})",
        "discard({zone})",
        "show({zone}, {player})",
    ),
    *("on_top({zone}, deck)", "underneath({zone}, {pile})", "if len(events) > 0: play(draw(events), {player})"),
    *(
        f"if len(market) > 0: {word}"
        for word in ("play(first(one for one in market))", "on_top(first(one for one in market), deck)")
    ),
    *(f"it = {{card}}\nif it != nothing: {word}" for word in ("discard(it)", "move(it, {zone})", "show(it, {player})")),
    *("play({card})", "{player}.takes('reply')"),
    *("{player}.may_take('reply')", "next_turn({player})", "last_round()", "finish_round()"),
    *(
        "if pot > 4: eliminate({player})",
        "if pot > 3: end('sudden')",
        "low_die, high_die = sorted(throw('2d3')); pot += low_die",
    ),
    *("pot += sum(face == 'sun' for face in throw('sky', {number}))", "me.coins += throw('d2') + throw('odd')"),
]
MOVES = {
    "site": ["site(1).toll += {number}", "jump(me.pawn, site(2))", "for way in me.pawn.exits: claim(way)"],
    "square": ["square(1).toll += {number}", "advance({number}, {player})", "send(square(2))", "advance(-1)"],
}
NAMED = {
    "number": ["{number}", "{player}.chooses(range({number}))", "{player}.may_choose([1, 2])", "max(throw('2d2'))"],
    "test": ["{test}", "{player}.agrees('dare')"],
    "player": ["{player}", "me.chooses(players)", "me.may_choose(me.rivals)"],
    "card": ["{card}", "me.chooses({open})", "me.may_choose({open})", "draw({pile})", "draw(deck, bottom=true)"],
}
MANY = {"number": ["range({number})", "throw('2d2')"], "player": ["players", "me.rivals_in_turn"], "card": ["{open}"]}
ASKING = [
    "{test}",
    "{test}",
    "{player}.agrees('buy{serial}', {card})",
    "throw('d2') > {number}",
    "{test} and me.agrees('dare')",
]
SLIPS = [
    *(f"{{{kind}}}" for kind in EXPRESSIONS),
    *(each for forms in NAMED.values() for each in forms),
    *(
        "nobody",
        "nothing",
        "nowhere",
        "''",
        "-1",
        "1 / 2",
        "[]",
        "[{card}]",
        "({number}, {player})",
        "me.goods",
        "this",
    ),
    *("throw('sky')", "throw('2d2')", "pay", "twice", "players", "kinds(me.goods)", "play({card})", "me.takes('rest')"),
    *(
        "[throw('d2') for each in players]",
        "after(pay(me, 1), pot)",
        "({zone} if {test} else {zone})",
        "roll",
        "me.won",
    ),
]
GOING_ON = ["me.agrees('more')", "throw('d3') == 1", "me.next.may_take('reply')"]


def card_game(seed, slips=0.0):
    """The contents of a file. `slips` is the share of its expressions that are written with no regard to type."""
    pick = Picker(seed)
    noun = pick.choice(["site", "square"])
    write, this = Writer(pick, noun, slips), {"card": ("this",)}

    def card(**own):
        rules = pick.maybe(0.3, do=write.rule(this, 1)) | pick.maybe(0.2, when=write.of("test", {}, 1))
        return {"count": pick.randint(1, 4), "worth": pick.randint(0, 3), "text": pick.choice(ABOUTS)} | rules | own

    def about():
        return pick.maybe(0.5, about=pick.choice(ABOUTS))

    decks = {
        "deck": {
            "cards": {"ace": card(suit="red", steps=[1, 2]), "two": card(count=6), "map": card(**{noun: 1})},
            "seen_by": pick.choice(SIGHTS),
            **pick.maybe(0.4, holds=["events", "own"]),
        },
        "events": {"put_back": pick.random() < 0.3}
        | pick.choice([{"each": noun}, {"cards": {"storm": card(worth="(stake + 1)")}}]),
        "own": {"of": "player", "cards": {"coin": card()}} | pick.maybe(0.6, holds="deck"),
    }
    zones = {
        "hand": {"of": "player", "seen_by": pick.choice(["owner"] * 4 + ["all"] * 4 + ["others"])},
        "market": pick.maybe(0.2, refill="box"),
        "box": {"seen_by": pick.choice(SIGHTS)} | pick.maybe(0.2, holds="deck"),
        "stock": {"of": noun},
    }
    counters = {
        "pot": {"max": 5},
        "coins": {"of": "player", "start": [1, 2, 0], "min": pick.choice([0, -2]), "max": 6},
        "bid": {"of": "player", "max": 2, "seen_by": pick.choice(["all", "owner"])},
        "goods": {"of": "player", "by": ["wood", "ore"], "start": {"ore": 1}},
        "sworn": {"of": "player", "holds": "flag"},
        "leader": {"holds": "player"},
        "toll": {"of": noun, "max": 2},
    }
    chosen = {"card": ("card",), "player": ("rival",)}
    actions = {
        "use": {"choose": "card in me.hand for rival in players", "do": write.rule(chosen)} | about(),
        "rest": {"do": write.rule()} | pick.maybe(0.2, dice="d2", then="pot += roll") | about(),
        "reply": {"follow_up": True, "when": write.of("test", {}, 1), "do": write.rule(depth=0)},
    }
    actions["use"] |= pick.maybe(0.4, when=write.of("test", chosen)) | pick.maybe(0.2, wins=write.of("test", {}))
    rules = {"players": pick.choice([1, 2, 2, 3]), "score": write.of("number", {}), **pick.maybe(0.1, cooperative=True)}
    rules["set_up"] = "deal(deck, market, 2)\nfor each in players: deal(deck, each.hand)\n" + "".join(
        pick.maybe(0.2, more=write.rule(depth=1)).values()
    )
    rules |= pick.maybe(0.2, before_turn=write.rule(depth=1))
    rules["each_turn"] = "if pot == 5: end('sudden')\n" + "".join(pick.maybe(0.2, more=write.rule(depth=1)).values())
    wish = {"action": "use", "when": write.of("test", chosen, 1), "value": f"({write.of('number', chosen, 1)}, 1)"}
    tables = {
        "parameters": {"stake": 1},
        "decks": decks,
        "zones": zones,
        "counters": counters,
        "dice": {"sky": ["sun", "sun", "rain"], "odd": [1, 3]},
        "define": {
            "held": "len(me.hand)",
            "twice(n)": "2 * n",
            "pay(payer, debt)": "if payer.agrees('pay'):\n    payer.coins -= debt\n    pot += debt",
        },
        "actions": actions,
        "endings": {
            "late": {"when": "round > 3", "winners": write.of("test", {}, 1)} | about(),
            "sudden": {"winners": "me.coins > 1"},
        },
        "strategies": {"keen": {"prefer": [wish, "pass"], "value": {"rest": write.of("number", {}, 1)}} | about()},
        "metrics": {"held": f"{write.of('number', {})} / 2", "luck": write.of("test", {})},
        "brief": {"targets": pick.sample(TARGETS, 2), "avoid": pick.sample(["seat", "dead cards", "dominant"], 1)},
    }
    if noun == "site":
        board = {"sites": 3, "bridges": [[0, 1], [1, 2], [1, 2]]}
        tables |= {"kind": "map", "board": board, "pieces": {"pawns": 1, "start": 0}}
        rules |= pick.maybe(0.3, action_points=2)
    else:
        effect = {"do": write.rule(depth=1)} | pick.maybe(0.3, draw="events")
        tables |= {"kind": "track", "board": {"squares": 8, "track": [[1, 4]]}, "squares": {"3": {"effect": effect}}}
        rules |= {"roll": pick.choice([False, "d3"]), "forks": pick.choice(["choose", "random"])}
    return {"format": 1, "name": "Cards", **about(), **tables, "rules": rules}
