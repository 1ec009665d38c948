"""Directions, on a map"""

import ast
from collections.abc import Sequence
from typing import cast

from ludograph.rules.engine import faults
from ludograph.rules.engine.records import Bridge, Site
from ludograph.rules.engine.state import At, State
from ludograph.rules.engine.words import sites
from ludograph.rules.engine.words.arithmetic import itself
from ludograph.rules.engine.words.paths import NUMBERING
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.terms import FLAG, TEXT, Bind, For, Line, Only, Values
from ludograph.rules.language.typecheck import Checker
from ludograph.rules.language.vocabulary import Words, as_word

word = Words()
_NAMES = "direction"


@word("directions", most="directions", says="direction")
def directions(s: State) -> list[str]:
    """All the directions that `board.directions` gives, as text."""
    return s.directions


@word("bridge.direction", names=_NAMES, says="{bridge}'s direction")
def bridge_direction(s: State, bridge: Bridge) -> str:
    """The direction in which the bridge leaves its source."""
    return bridge.direction


@word(names=_NAMES, says="the opposite of {direction}")
def opposite(s: State, direction: str, at: At) -> str:
    """The direction that leads back."""
    place = cast(int, direction) - 1  # the directions are the first texts after ""
    if not 0 <= place < len(s.directions):
        place = faults.fail(s, faults.NO_SUCH_KIND, at)
    return s.opposites[place]


@inlined
def exit_toward(s: State, site: Site, direction: str) -> Bridge:
    for bridge in site.bridges:
        if bridge.direction == direction and bridge.open:
            return bridge
    return NONE


@word(names=_NAMES, says="the site one step towards {direction} from {site}")
def toward(s: State, site: Site, direction: str) -> Site:
    """The site that lies one step in that direction, or so many steps. It is `nowhere` if the bridges give out."""
    return exit_toward(s, site, direction).target


@word("toward(site, direction, steps)", names=_NAMES, says="the site {steps:step} towards {direction} from {site}")
def toward_by(s: State, site: Site, direction: str, steps: int) -> Site:
    """The site that lies one step in that direction, or so many steps. It is `nowhere` if the bridges give out."""
    while site and steps > 0:
        site, steps = toward(s, site, direction), steps - 1
    return site if steps == 0 else NONE


@word.form(
    "line(site, direction, condition)",
    says="site on the line from {site} towards {direction}[ over bridges {condition}]",
)
def line(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Values:
    """The sites beyond this one in that direction. A condition stops the line at the first bridge that fails it.

    The condition calls that bridge `step`: `line(site, "east", step.target.owner == me)`.
    """
    if len(arguments) not in (2, 3):
        raise checker.source.error(node, 'does not fit; write line(site, "east", step.target.owner == me).')
    here, there, step, way = map(checker.language.variable, ("site", "site", "bridge", TEXT))
    direction = checker.call(
        as_word(itself, takes=(TEXT,), gives=TEXT, names=_NAMES), [checker.typed(arguments[1], TEXT)], node
    )
    tests = [checker.call(as_word(sites.bridge_is_open), [step], node)]
    tests += [checker.knowing({"step": step}).typed(each, FLAG) for each in arguments[2:]]  # type: ignore[misc]
    leaving = Bind((step,), checker.call(as_word(exit_toward), [here, way], node))
    onward = Values((leaving, *map(Only, tests)), checker.call(as_word(sites.bridge_target), [step], node))
    origin = checker.apply("identity", [checker.typed(arguments[0], "site")], node)
    return Values((Bind((way,), direction), For((there,), Line(origin, here, onward, NUMBERING))), there)
