"""Paths, on a map"""

import ast
from collections.abc import Sequence

from ludograph.rules.engine.records import Site
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words import sites
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.terms import FLAG, NUMBER, Bind, Constant, For, Only, Spread, Term, Total, Values
from ludograph.rules.language.typecheck import FALSE, TRUE, Checker
from ludograph.rules.language.vocabulary import Words, as_word

word = Words()


@word.form("reach(site, condition)")
def reach(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Values:
    """The site and all that it leads to, nearest first.

    If there is a condition, it says which bridges count, calling each `step`: `reach(site, step.owner == me)`.
    """
    if len(arguments) not in (1, 2):
        raise checker.source.error(node, "does not fit; write reach(site) or reach(site, step.owner == me).")
    walks = _walks(checker, arguments[0], arguments[1:], node)
    return Values((walks,), walks.variables[0])


@word.form("connected(site, other, condition)")
def connected(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Term:
    """Whether there is a way from one to the other. The condition is as for `reach`."""
    return Total(FLAG, "first", Values(_arrival(checker, arguments, node).clauses, TRUE), FALSE)


@word.form("distance(site, other, condition)")
def distance(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Term:
    """The fewest bridges on such a way, or -1 if there is none."""
    return Total(NUMBER, "first", _arrival(checker, arguments, node), Constant(NUMBER, -1))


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
    return For((variable("site"), variable(NUMBER)), Spread(origin, here, onward, as_word(_number, most="sites")))


@inlined
def _number(s: State, site: Site) -> int:
    return site.number
