"""Paths, on a map"""

import ast
from collections.abc import Sequence
from typing import Annotated, cast

from ludograph.boards.support import limits
from ludograph.rules.engine import faults
from ludograph.rules.engine.records import Bridge, Site
from ludograph.rules.engine.state import At, State
from ludograph.rules.engine.words import sites
from ludograph.rules.jit import lists
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.language.terms import (
    FLAG,
    NUMBER,
    Bind,
    Call,
    Choice,
    Constant,
    For,
    Only,
    Spread,
    Term,
    Total,
    Values,
    free_variables,
    parts,
    shape_of,
)
from ludograph.rules.language.typecheck import FALSE, ONE, TRUE, ZERO, Checker
from ludograph.rules.language.vocabulary import Words, as_word

word = Words()
Wave = Annotated[int, "wave"]
_FAR = 2**62
_NEVER_KEPT = 0


@word.form("reach(site, condition)", says="site within reach of {site}[ over bridges {condition}]")
def reach(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Values:
    """The site and all the sites that can be reached from it, nearest first.

    A condition says which bridges count, and calls each bridge `step`: `reach(site, step.owner == me)`.
    """
    if len(arguments) not in (1, 2):
        raise checker.source.error(node, "does not fit; write reach(site) or reach(site, step.owner == me).")
    walks = _walks(checker, arguments[0], arguments[1:], node)
    return Values((walks,), walks.variables[0])


@word.form("connected(site, other, condition)", says="{site} is connected to {other}[ over bridges {condition}]")
def connected(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Term:
    """Whether there is a way from the site to the other. A condition on `step` says which bridges count."""
    return Total(FLAG, "first", Values(_arrival(checker, arguments, node).clauses, TRUE), FALSE)


@word.form(
    "distance(site, other, condition)",
    "by",
    says="the distance from {site} to {other}[ over bridges {condition}][, where each counts as {by}]",
)
def distance(checker: Checker, arguments: Sequence[ast.expr], node: ast.Call) -> Term:
    """The fewest bridges on a way from the site to the other, or -1 if there is no way.

    A condition on `step` says which bridges count. With `by=step.length`, it is the least total of their lengths.
    """
    if not (node.keywords and len(arguments) in (2, 3)):
        return Total(NUMBER, "first", _arrival(checker, arguments, node), Constant(NUMBER, -1))
    ends = [checker.typed(each, "site") for each in arguments[:2]]
    return checker.call(as_word(_cheapest), [*ends, _priced(checker, arguments[2:], node)], node)


@word.form(
    "longest_trail(condition)",
    "by",
    says="the length of the longest trail[ over bridges {condition}][, where each counts as {by}]",
)
def longest_trail(checker: Checker, arguments: Sequence[ast.expr], node: ast.Call) -> Term:
    """The most bridges on a way that crosses no bridge twice, though it may pass a site again.

    A condition on `step` says which bridges count. With `by=step.length`, it is the largest total of their lengths.
    """
    if len(arguments) > 1:
        raise checker.source.error(node, "does not fit; write longest_trail(step.owner == me, by=step.length).")
    return checker.call(as_word(_longest), [_priced(checker, arguments, node)], node)


@word(says="site that a wave reaches, starting at {site}")
def wave(s: State, site: Site) -> Wave:
    """The sites of a chain reaction: `for city in wave(start):` begins there, and goes on wherever `spread` leads."""
    s.waves, s.wave_at = s.waves + 1, 0
    lists.resize(s, s.wave, 0)
    if site:
        lists.append(s, s.wave, site.survivor)
    return s.waves


@word(changes=True, says="Spread the wave from {site} to each site next to it")
def spread(s: State, site: Site) -> None:
    """Sends the wave on over each exit of the site. A site spreads it only once, and it never comes back there."""
    if site and site.survivor.spread != s.waves:
        site.survivor.spread = s.waves
        for bridge in site.bridges:
            if sites.is_first_way_there(s, bridge):
                lists.append(s, s.wave, bridge.target)


@word.operator("more")
def _goes_on(s: State, wave: Wave) -> bool:
    while s.wave_at < len(s.wave) and cast(Site, s.wave[s.wave_at]).spread == wave:
        s.wave_at += 1
    return s.wave_at < len(s.wave)


@word.operator("next")
def _reached(s: State, wave: Wave) -> Site:
    s.wave_at += 1
    return cast(Site, s.wave[s.wave_at - 1])


def _priced(checker: Checker, conditions: Sequence[ast.expr], node: ast.Call) -> Term:
    """It gives each bridge its cost in each direction, for the search that follows."""
    step = checker.language.variable("bridge")
    inner, barred = checker.knowing({"step": step}), Constant(NUMBER, -1)
    cost: Term = ONE
    if node.keywords:
        cost = checker.call(as_word(_cost), [inner.typed(node.keywords[0].value, NUMBER)], node)
    for test in (
        *(inner.typed(each, FLAG) for each in conditions),
        checker.call(as_word(sites.bridge_is_open), [step], node),
    ):
        cost = Choice(NUMBER, test, cost, barred)
    checker.refuse_pauses(cost, "give its result a name on a line before")
    if any(isinstance(each, Call) and each.word.kernel == _price for each in parts(cost)):
        raise checker.source.error(node, "has another search by cost inside it; work that out beforehand.")
    each_way = For((step,), checker.call(as_word(sites.crossings, most="crossings"), [], node))
    pricing = Total(NUMBER, "sum", Values((each_way,), checker.call(as_word(_price), [step, cost], node)), ZERO)
    given: Sequence[Term] = free_variables(pricing) or [ZERO]
    if len(given) > 1 or isinstance(given[0].type, tuple):
        given, shape = [ZERO], _NEVER_KEPT
    else:
        shape = checker.language.shapes.setdefault(shape_of(pricing), len(checker.language.shapes) + 1)
    return Choice(NUMBER, checker.call(as_word(_is_priced), [Constant(NUMBER, shape), *given], node), ZERO, pricing)


@inlined
def _cost(s: State, cost: int, at: At) -> int:
    return cost if cost >= 0 else faults.fail(s, faults.NEGATIVE_COST, at)


@inlined
def _price(s: State, bridge: Bridge, cost: int) -> int:
    bridge.cost = cost
    return 0


@inlined
def _is_priced(s: State, shape: int, given: int) -> bool:
    """A strategy asks the same for many moves. While it weighs them, costs and distances are kept."""
    if s.steady and _NEVER_KEPT != shape == s.priced and s.priced_for == given:
        return True
    s.priced, s.priced_for, s.pricings = shape, given, s.pricings + 1
    return False


@kernel
def _cheapest(s: State, start: Site, goal: Site, _: int) -> int:
    if not (start and goal):
        return -1
    width = len(s.sites) + 1  # of a row: what it was worked out for, and then a distance for each site
    row, stamp = width * (start.survivor.number % s.distance_rows), s.pricings * width + start.survivor.number
    if s.distances[row] != stamp:
        s.distances[row] = stamp
        _measure_from(s, start.survivor, row)
    total = s.distances[row + goal.survivor.number]
    return total if total < _FAR else -1


@inlined
def _measure_from(s: State, start: Site, row: int) -> None:
    """Sites whose distance has fallen wait in a ring, each at most once, which `room` notes."""
    for site in s.sites:
        s.distances[row + site.number], site.room = _FAR, 0
    s.distances[row + start.number], s.trail[0] = 0, cast(int, start)
    first, waiting, size = 0, 1, len(s.sites)
    while waiting:
        here = cast(Site, s.trail[first])
        first, waiting, here.room = first + 1 if first + 1 < size else 0, waiting - 1, 0
        for bridge in here.bridges:
            there, total = bridge.target, s.distances[row + here.number] + bridge.cost
            if bridge.cost >= 0 and total < s.distances[row + there.number]:
                s.distances[row + there.number] = total
                if not there.room:
                    last = first + waiting
                    s.trail[last if last < size else last - size], there.room = cast(int, there), 1
                    waiting += 1


@kernel
def _longest(s: State, _: int, at: At) -> int:
    """It tries every trail, depth first. A bridge is barred both ways while it is on the trail."""
    most = steps = 0
    lists.resize(s, s.trail, 0)
    for start in s.sites:
        here, tried, length = start, 0, 0
        while tried < len(here.bridges) or len(s.trail):
            if tried == len(here.bridges):
                bridge = cast(Bridge, lists.pop(s, s.trail))
                bridge.reverse.cost = lists.pop(s, s.trail)
                bridge.cost = lists.pop(s, s.trail)
                here, tried, length = bridge.source, lists.pop(s, s.trail), length - bridge.cost
                continue
            bridge, tried = here.bridges[tried], tried + 1
            if bridge.cost >= 0:
                for each in (tried, bridge.cost, bridge.reverse.cost, cast(int, bridge)):
                    lists.append(s, s.trail, each)
                here, tried, length, steps = bridge.target, 0, length + bridge.cost, steps + 1
                bridge.cost = bridge.reverse.cost = -1
                most = max(most, length)
                if steps > limits.TRAIL_STEPS:
                    return faults.fail(s, faults.LONG_TRAIL, at)
    return most


def _arrival(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Values:
    if len(arguments) not in (2, 3):
        raise checker.source.error(node, "does not fit; give two sites, and if you like a condition on step.")
    walks = _walks(checker, arguments[0], arguments[2:], node)
    goal = checker.language.variable("site")
    there = Only(checker.comparison("==", walks.variables[0], goal, node))
    return Values((Bind((goal,), checker.typed(arguments[1], "site")), walks, there), walks.variables[1])


def _walks(checker: Checker, start: ast.expr, conditions: Sequence[ast.expr], node: ast.AST) -> For:
    """Each site that can be reached, and its distance, over the bridges that meet a condition on `step`."""
    variable = checker.language.variable
    here, step = variable("site"), variable("bridge")
    exits = checker.loop(as_word(sites.bridges_at, most="degree", keep=as_word(sites.bridge_is_open)), [here], node)
    tests = [Only(checker.knowing({"step": step}).typed(each, FLAG)) for each in conditions]
    there = checker.call(as_word(sites.bridge_target), [step], node)
    onward = Values((*exits.clauses, Bind((step,), exits.item), *tests), there)
    origin = checker.apply("identity", [checker.typed(start, "site")], node)
    return For((variable("site"), variable(NUMBER)), Spread(origin, here, onward, NUMBERING))


@inlined
def _number(s: State, site: Site) -> int:
    return site.number


NUMBERING = as_word(_number, most="sites")
