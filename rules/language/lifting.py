"""Lifting throws, draws and questions out of expressions, so that each is a statement of its own.

    if max(throw("2d6")) > 4:        a = (one die)
        ...                          b = (one die)
                                     if max(a, b) > 4: ...

They keep their order, and one that `and`, `or` or `if` would pass over is still passed over. What stands to the left of
a pause that can change the game is read before it, as in `len(deck) + draw(deck).worth`.
"""

import ast
from collections.abc import Sequence
from dataclasses import replace

from ludograph.rules.language.terms import (
    FLAG,
    NOTHING,
    Bind,
    Block,
    Branch,
    Call,
    Choice,
    Clause,
    Constant,
    For,
    Group,
    Loop,
    Only,
    Question,
    Repeat,
    Statement,
    Term,
    Total,
    Type,
    Values,
    Variable,
    changes_game,
    is_pause,
    pauses,
)
from ludograph.rules.language.typecheck import FALSE, TRUE, Checker

_NO_NODE = ast.Pass()


class Lifter:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker

    def block(self, block: Sequence[Statement]) -> Block:
        lifted: list[Statement] = []
        for statement in block:
            if pauses(statement):
                self._statement(statement, lifted)
            else:
                lifted.append(statement)
        return tuple(lifted)

    def _statement(self, statement: Statement, into: list[Statement]) -> None:
        match statement:
            case Bind(_, value):
                value = self._term(value, into)
                into.append(replace(statement, value=value))
            case Call():
                call = self._operands(statement, into)
                into.append(Bind(self._variables(call.type), call) if call.word.pauses else call)
            case Branch(test, then, otherwise):
                test = self._term(test, into)
                into.append(Branch(test, self.block(then), self.block(otherwise)))
            case Repeat(variables, values, body) if pauses(values):
                into += self._nested(values.clauses, (Bind(variables, values.item), *body))
            case Repeat(_, _, body) | Loop(body):
                into.append(replace(statement, body=self.block(body)))

    def _term(self, term: Term, into: list[Statement]) -> Term:
        """What is left of it, once its pauses have been added to the statements."""
        if not pauses(term):
            return term
        if isinstance(term, Group):
            return replace(term, items=self._in_order(term.items, into))
        if isinstance(term, Call) and not is_pause(term := self._operands(term, into)):
            return term
        found = self._variables(term.type)
        match term:
            case Choice(_, test, then, otherwise):
                self._statement(Branch(test, (Bind(found, then),), (Bind(found, otherwise),)), into)
            case Total():
                into += self._total(term, found)
            case Question(_, player, values):
                self._refuse_pauses(values)
                player = self._term(player, into)
                into.append(Bind(found, replace(term, player=player)))
            case _:
                into.append(Bind(found, term))
        return Group(term.type, found) if isinstance(term.type, tuple) else found[0]

    def _operands(self, call: Call, into: list[Statement]) -> Call:
        if call.word in self._checker.vocabulary.setters.values():  # as in Python, a target is found after its value
            arguments = tuple([self._term(each, into) for each in call.arguments])
        else:
            arguments = self._in_order(call.arguments, into)
        return replace(call, arguments=arguments, shift=call.shift and self._term(call.shift, into))

    def _in_order(self, terms: Sequence[Term], into: list[Statement]) -> tuple[Term, ...]:
        left = []
        for at, term in enumerate(terms):
            term, later = self._term(term, into), tuple(terms[at + 1 :])
            if pauses(later) and changes_game(later) and not isinstance(term, Constant | Variable):
                into.append(Bind(variables := self._variables(term.type), term))
                term = _joined(variables)
            left.append(term)
        return tuple(left)

    def _total(self, total: Total, found: tuple[Variable, ...]) -> Block:
        """As a loop of statements, in which `fresh` holds until the first value has come."""
        values, apply = total.values, self._checker.apply
        if total.how == "first" and all(isinstance(each, Bind) for each in values.clauses):
            return self._nested(values.clauses, (Bind(found, values.item),))
        fresh, item, least, most = map(self._checker.language.variable, (FLAG, *[total.type] * 3))
        start: Block = (Bind(found, total.default), Bind((fresh,), TRUE))
        if total.how == "first":
            clauses = [part for clause in values.clauses for part in (Only(fresh), clause)]
            body = Branch(fresh, (Bind(found, values.item), Bind((fresh,), FALSE)), ())
            return self.block(start) + self._nested(clauses, (body,))
        each: Block = (Bind(found, apply("+", [found[0], item], _NO_NODE)),)
        if total.how != "sum":
            start += (Bind((least,), found[0]), Bind((most,), found[0]))
            each = tuple(
                Branch(Choice(FLAG, fresh, TRUE, apply(sign, [item, end], _NO_NODE)), (Bind((end,), item),), ())
                for sign, end in (("<", least), (">", most))
            )
            result = {"min": least, "max": most}.get(total.how) or apply("-", [most, least], _NO_NODE)
            each += (Bind(found, result), Bind((fresh,), FALSE))
        return self.block(start) + self._nested(values.clauses, (Bind((item,), values.item), *each))

    def _nested(self, clauses: Sequence[Clause | Statement], body: Block) -> Block:
        """A comprehension's clauses as statements round the body."""
        if not clauses:
            return self.block(body)
        clause, into = clauses[0], list[Statement]()
        match clause:
            case Only(test):
                test = self._term(test, into)
                return (*into, Branch(test, self._nested(clauses[1:], body), ()))
            case For(variables, source):
                if isinstance(source, Call | Group):
                    clause = For(variables, self._term(source, into))  # type: ignore[arg-type]
                self._refuse_pauses(clause)
                names = self._variables(_joined(variables).type)
                inner = (Bind(variables, _joined(names)), *self._nested(clauses[1:], body))
                return (*into, Repeat(names, Values((clause,), _joined(variables)), inner))
        return self.block((clause,)) + self._nested(clauses[1:], body)

    def _variables(self, of_type: Type) -> tuple[Variable, ...]:
        types = () if of_type == NOTHING else of_type if isinstance(of_type, tuple) else (of_type,)
        return tuple(map(self._checker.language.variable, types))

    def _refuse_pauses(self, thing: object) -> None:
        self._checker.refuse_pauses(thing, "give its result a name on a line before")


def _joined(variables: tuple[Variable, ...]) -> Term:
    return variables[0] if len(variables) == 1 else Group(tuple(each.type for each in variables), variables)
