"""What a map game's rules can ask and do. Each word names its method in world.py and its code for world_kernel.py."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ludograph.boards.support import limits
from ludograph.rules.map import records as r
from ludograph.rules.map.atlas import Atlas
from ludograph.rules.map.schema import MapCounter, MapFile
from ludograph.rules.play.attributes import UNUSABLE, attribute_types
from ludograph.rules.play.checking import FALSE, TRUE, Checker
from ludograph.rules.play.counters import add_counters, check_free
from ludograph.rules.play.naming import choice_among, named_place
from ludograph.rules.play.terms import (
    BLANKS,
    FLAG,
    NOTHING,
    NUMBER,
    PLAYER,
    Bind,
    Constant,
    For,
    Loop,
    Only,
    Spread,
    Term,
    Total,
    Type,
    Values,
    Word,
)
from ludograph.rules.play.vocabulary import Meaning, Vocabulary, common, pure

SITE, SLOT, BRIDGE, LANE, SUPPLY = "site", "slot", "bridge", "lane", "supply"


def _field(owner: Type, gives: Type, method: str, offset: int) -> Word:
    return Word((owner,), gives, method, f"s[{{0}} + {offset}]")


def _asks(takes: tuple[Type, ...], gives: Type, name: str, *more: str) -> Word:
    """The method and the kernel function have one name."""
    arguments = ", ".join(["s", *(f"{{{at}}}" for at in range(len(takes))), *more])
    return Word(takes, gives, name, f"k.{name}({arguments})")


def _does(name: str, *takes: Type, gives: Type = NOTHING) -> Word:
    return replace(_asks(takes, gives, name, "{at}"), changes=True)


def _merges(name: str, *takes: Type) -> Word:
    return replace(_does(name, *takes, FLAG), option="keep_parallel")


def _all(of_type: Type, method: str, run: int, keep: Word) -> Word:
    loop = Loop(f"s[{run}]", f"s[{run + 1}]", f"s[{run + 2}]")
    return Word((), of_type, method, loop, most=f"{of_type}s", keep=keep)


_STANDS = _asks((BRIDGE,), FLAG, "bridge_stands")
_OPEN = Word((BRIDGE,), FLAG, "bridge_open", f"(s[{{0}} + {r.OPEN}] != 0)")
_LANE_STANDS = _asks((LANE,), FLAG, "lane_stands")
_SOMEWHERE = pure((SLOT,), FLAG, lambda slot: slot is not None, "({0} != 0)")
_SURVIVOR = _field(SITE, SITE, "survivor", r.SURVIVOR)
_SITE_NUMBER = Word((SITE,), NUMBER, "survivor", f"s[{{0}} + {r.NUMBER}]", most="sites")
_HOME_SLOT = _field(SITE, SLOT, "home_slot", r.HOME_SLOT)
SITES = _all(SITE, "all_sites", r.SITES, _asks((SITE,), FLAG, "site_present"))
SLOTS = _all(SLOT, "all_slots", r.SLOTS, Word((SLOT,), FLAG, "slot_present", f"(s[{{0}} + {r.PRESENT}] != 0)"))
BRIDGES = _all(BRIDGE, "all_bridges", r.BRIDGES, _STANDS)
_CROSSING = f"s[{r.BRIDGES}] + ({{i}} >> 1) * s[{r.BRIDGE_SIZE}] + ({{i}} & 1)"
CROSSINGS = Word((), BRIDGE, "all_crossings", Loop("0", "k.crossing_count(s)", item=_CROSSING), "crossings", _OPEN)
_INCIDENT = Loop(f"s[{{0}} + {r.FIRST_INCIDENT}]", f"s[{{0}} + {r.INCIDENT_END}]", item="s[{i}]")
_EXITS = Word((SITE,), BRIDGE, "incident", _INCIDENT, "degree", _OPEN)
_TARGET = Word((BRIDGE,), SITE, "bridge_target", f"s[({{0}} ^ 1) + {r.SOURCE}]")
_SLOTS_OF = Word(
    (SITE,),
    SLOT,
    "slots_of",
    Loop("0", f"s[{r.LAYERS}]", item=f"s[{{0}} + {r.FIRST_SLOT} + {{i}}]"),
    "layers",
    _SOMEWHERE,
)
_LANES = Loop(f"{{0}} + {r.FIRST_LANE}", f"{{0}} + s[{r.BRIDGE_SIZE}] * ({{0}} != 0)", f"s[{r.LANE_SIZE}]")
_LANES_OF = Word((BRIDGE,), LANE, "lanes_of", _LANES, "layers", _LANE_STANDS)
_AGAIN = Word((NUMBER,), NOTHING, "ask_again", "k.ask_again(s, {0})", changes=True)

_ATTRIBUTES: dict[Type, dict[str, Meaning]] = {
    SITE: {
        "slots": _SLOTS_OF,
        "bridges": Word((SITE,), BRIDGE, "incident", _INCIDENT, "degree", _STANDS),
        "exits": _EXITS,
        "neighbours": Word(
            (SITE,),
            SITE,
            "neighbours",
            _INCIDENT._replace(item="k.new_neighbour(s, {0}, {i})"),
            "degree",
            pure((SITE,), FLAG, lambda site: site is not None, "({0} != 0)"),
        ),
        "degree": "len(it.bridges)",
        "isolated": "not any(true for bridge in it.bridges)",
    },
    SLOT: {
        "owner": _field(SLOT, PLAYER, "slot_owner", r.OWNER),
        "height": _field(SLOT, NUMBER, "height", r.HEIGHT),
        "empty": Word((SLOT,), FLAG, "empty", f"(s[{{0}} + {r.HEIGHT}] == 0)"),
        "site": _field(SLOT, SITE, "site_of", r.SITE),
        "layer": _field(SLOT, NUMBER, "slot_layer", r.LAYER),
    },
    BRIDGE: {
        "source": _field(BRIDGE, SITE, "bridge_source", r.SOURCE),
        "target": _TARGET,
        "reverse": _asks((BRIDGE,), BRIDGE, "reverse"),
        "lanes": _LANES_OF,
        "open": _OPEN,
        "standing": _STANDS,
        "owner": Word((BRIDGE,), PLAYER, "bridge_owner", f"s[s[({{0}} & -2) + {r.HOME_LANE}] + {r.LANE_OWNER}]"),
    },
    LANE: {
        "source": _asks((LANE,), SLOT, "lane_source"),
        "target": _asks((LANE,), SLOT, "lane_target"),
        "reverse": _asks((LANE,), LANE, "reverse"),
        "bridge": _field(LANE, BRIDGE, "bridge_of", r.BRIDGE),
        "layer": Word((LANE,), NUMBER, "lane_layer", f"s[({{0}} & -2) + {r.LANE_LAYER}]"),
        "open": Word((LANE,), FLAG, "lane_open", f"(s[{{0}} + {r.OPEN}] != 0)"),
        "standing": _LANE_STANDS,
        "owner": Word((LANE,), PLAYER, "lane_owner", f"s[({{0}} & -2) + {r.LANE_OWNER}]"),
    },
    PLAYER: {"supply": pure((PLAYER,), SUPPLY, int, "{0}"), "aside": _asks((PLAYER,), NUMBER, "aside")},
}
PIECE_WORDS = {
    "place": [_does("place", SLOT, PLAYER)],
    "move": [_does("move", SLOT, SLOT)],
    "remove": [_does("remove", SLOT)],
    "clear": [_does("clear", SLOT)],
    "discard": [_does("discard", SLOT)],
}
CLOSING_WORDS = {
    "delete": [_does("delete_bridge", BRIDGE), _does("delete_lane", LANE)],
    "direct": [_does("direct_bridge", BRIDGE), _does("direct_lane", LANE)],
}
CLAIMING_WORDS = {"claim": [_does("claim_bridge", BRIDGE, PLAYER), _does("claim_lane", LANE, PLAYER)]}
ADDING_WORDS = {"add": [_does("join_sites", SITE, SITE, gives=BRIDGE), _does("join_slots", SLOT, SLOT, gives=BRIDGE)]}
MERGING_WORDS = {
    "contract": [
        _merges("contract_bridge", BRIDGE),
        _merges("contract_lane", LANE),
        _merges("merge_sites", SITE, SITE),
        _merges("merge_slots", SLOT, SLOT),
    ]
}


class Fields:
    """The counters and attributes that slots or lanes have. Each gets its field when a rule first uses it."""

    def __init__(
        self, part: str, whole: str, types: Mapping[str, Type | None], counters: Mapping[str, MapCounter]
    ) -> None:
        self.part, self.whole = part, whole
        self.counters = {name: each for name, each in counters.items() if each.of in (part, whole)}
        self.types = {**types, **{name: each.type for name, each in self.counters.items()}}
        self.columns = {name: at for at, name in enumerate(counters)}
        self.used: dict[str, int] = {}

    def add_to(self, vocabulary: Vocabulary) -> None:
        for owner in (self.whole, self.part):
            known = vocabulary.attributes[owner]
            for name in self.counters:
                check_free(name, {**_ATTRIBUTES[self.part], **_ATTRIBUTES[self.whole]})
            for name, of_type in self.types.items():
                counter = self.counters.get(name)
                if name in _ATTRIBUTES[self.part] or name in known or name in ("kind", "pos", "layers", "only_if"):
                    continue
                if of_type is None:
                    vocabulary.hints[owner, name] = UNUSABLE
                elif counter is None or counter.of == owner:
                    known[name] = partial(self._word, vocabulary, owner, name, of_type)

    def _word(self, vocabulary: Vocabulary, owner: str, name: str, of_type: Type) -> Word:
        first = r.SLOT_FIELDS if self.part == SLOT else r.LANE_FIELDS
        offset = self.used.setdefault(name, first + len(self.used))
        limits.within(len(self.used), limits.FIELDS, f"attributes and counters of a {self.part}")
        record = {SITE: _HOME_SLOT.code, SLOT: "{0}", BRIDGE: f"s[({{0}} & -2) + {r.HOME_LANE}]", LANE: "({0} & -2)"}[
            owner
        ]
        read = f"k.given(s[{record} + {offset}])"

        def get(world: Any, thing: Any) -> Any:
            return world.field(owner, thing, name, BLANKS.get(of_type))

        word = Word((owner,), of_type, get, f"({read} != 0)" if of_type == FLAG else read)
        if counter := self.counters.get(name):

            def put(world: Any, thing: Any, value: Any) -> None:
                world.set_field(owner, thing, name, counter.clamped(value))

            code = f"k.count(s, {record}, {offset}, {self.columns[name]}, {{1}}, {{at}})"
            vocabulary.setters[word] = Word((owner, of_type), NOTHING, put, code, changes=True)
        return word


def map_vocabulary(file: MapFile, atlas: Atlas) -> tuple[Vocabulary, Fields, Fields]:
    """The words, and the fields of slots and of lanes."""
    words = common()
    words.names |= {"sites": SITES, "slots": SLOTS, "bridges": BRIDGES, "crossings": CROSSINGS}
    words.names |= {"lanes": "(lane for bridge in bridges for lane in bridge)", "nowhere": Constant(SITE, None)}
    words.names["layers"] = Word((), NUMBER, "all_layers", Loop("0", f"s[{r.LAYERS}]"), "layers")
    words.attributes = {owner: {**words.attributes.get(owner, {}), **own} for owner, own in _ATTRIBUTES.items()}
    words.functions |= PIECE_WORDS | CLOSING_WORDS | CLAIMING_WORDS | ADDING_WORDS | MERGING_WORDS
    words.items = {SITE: _SLOTS_OF, BRIDGE: _LANES_OF}
    words.indexed = {
        SITE: _asks((SITE, NUMBER), SLOT, "slot_at"),
        BRIDGE: _asks((BRIDGE, NUMBER), LANE, "lane_at"),
        SUPPLY: _asks((SUPPLY, NUMBER), NUMBER, "supply_in"),
    }
    words.stands_for[SUPPLY, NUMBER] = _asks((SUPPLY,), NUMBER, "whole_supply")
    if atlas.layers == 1:
        words.stands_for[SITE, SLOT] = _HOME_SLOT
    for name in ("owner", "height", "empty"):
        words.hints[SITE, name] = "asks of a site, which has a slot in each layer; pick one, as in site[0], or loop."
    undirected = pure((), NUMBER, lambda thing: thing and thing._replace(backwards=False), "({0} & -2)")
    words.identity = {SITE: _SURVIVOR, BRIDGE: undirected, LANE: undirected}
    words.forms = {
        "site": partial(named_place, SITE, {site: site for site in atlas.sites}),
        "again": partial(_again, list(file.actions)),
    }
    words.forms |= {"reach": _reach, "connected": _connected, "distance": _distance}
    add_counters(words, file.counters)
    slots = Fields(SLOT, SITE, attribute_types(atlas.board.nodes.values()), file.counters)
    lanes = Fields(LANE, BRIDGE, attribute_types(edge.attributes for edge in atlas.board.edges), file.counters)
    slots.add_to(words)
    lanes.add_to(words)
    return words, slots, lanes


def _again(actions: Sequence[str], checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Term:
    number = choice_among(checker, arguments, actions, "action", node) if arguments else r.ANY_ACTION
    return checker.call(_AGAIN, [Constant(NUMBER, number)], node)


def _walks(checker: Checker, start: ast.expr, conditions: Sequence[ast.expr], node: ast.AST) -> For:
    """Each site that can be reached, and its distance, over the bridges that meet a condition on `step`."""
    here, variable = checker.language.variable(SITE), checker.language.variable
    steps = checker.loop(_EXITS, [here], node)
    step = variable(BRIDGE)
    tests = [Only(checker.knowing({"step": step}).typed(each, FLAG)) for each in conditions]
    onward = Values((*steps.clauses, Bind((step,), steps.item), *tests), checker.call(_TARGET, [step], node))
    origin = checker.call(_SURVIVOR, [checker.typed(start, SITE)], node)
    return For((variable(SITE), variable(NUMBER)), Spread(origin, here, onward, _SITE_NUMBER))


def _reach(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Values:
    if len(arguments) not in (1, 2):
        raise checker.source.error(node, "does not fit; write reach(site) or reach(site, step.owner == me).")
    walks = _walks(checker, arguments[0], arguments[1:], node)
    return Values((walks,), walks.variables[0])


def _arrival(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Values:
    if len(arguments) not in (2, 3):
        raise checker.source.error(node, "does not fit; give two sites, and if you like a condition on step.")
    walks = _walks(checker, arguments[0], arguments[2:], node)
    goal = checker.language.variable(SITE)
    there = Only(checker.comparison("Eq", walks.variables[0], goal, node))
    return Values((Bind((goal,), checker.typed(arguments[1], SITE)), walks, there), walks.variables[1])


def _connected(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Term:
    return Total(FLAG, "first", Values(_arrival(checker, arguments, node).clauses, TRUE), FALSE)


def _distance(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Term:
    return Total(NUMBER, "first", _arrival(checker, arguments, node), Constant(NUMBER, -1))
