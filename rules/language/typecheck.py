"""From the text of an expression to typed terms. Only the syntax and the words that are named here get through."""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from ludograph.boards.board import is_number
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, listing, shown, unknown
from ludograph.rules.expressions import exact, tidy
from ludograph.rules.language.definitions import Language
from ludograph.rules.language.source import Source
from ludograph.rules.language.terms import (
    BLANKS,
    FLAG,
    FRACTION,
    NUMBER,
    PLAYER,
    TEXT,
    Bind,
    Call,
    Choice,
    Clause,
    Constant,
    For,
    Group,
    Only,
    Question,
    Row,
    Statement,
    Tally,
    Term,
    Total,
    Type,
    Values,
    Variable,
    Word,
    changes_game,
    is_pause,
    parts,
)
from ludograph.rules.language.vocabulary import ByKind, Meaning, Vocabulary

TRUE, FALSE = Constant(FLAG, True), Constant(FLAG, False)
ZERO, ONE = Constant(NUMBER, 0), Constant(NUMBER, 1)
SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}
_STANDS_ALONE = "changes the game, so it must stand on a line of its own under do."


def named(of_type: Type) -> str:
    return f"({', '.join(map(named, of_type))})" if isinstance(of_type, tuple) else f"a {of_type}"


@dataclass(frozen=True)
class Checker:
    """Reads one text, with these variables in scope."""

    language: Language
    source: Source
    scope: Mapping[str, Term]
    within: tuple[str, ...] = ()  # the definitions that are being read
    depth: int = 0
    viewer: Term | None = None  # the player who works this out, and may read only what they can see

    @property
    def vocabulary(self) -> Vocabulary:
        return self.language.vocabulary

    def knowing(self, scope: Mapping[str, Term]) -> Checker:
        return replace(self, scope={**self.scope, **scope})

    def is_taken(self, name: str) -> bool:
        """Whether it is a counter, or a word that does not give way."""
        meaning = self.vocabulary.names.get(name)
        counter = isinstance(meaning, ByKind) or meaning in self.vocabulary.setters
        return meaning is not None and (name in self.vocabulary.reserved or counter)

    def refuse_pauses(self, thing: object, remedy: str) -> None:
        for each in parts(thing):
            if isinstance(each, Call | Question) and is_pause(each):
                problem = "waits for chance or a player, which it cannot do here"
                raise LudographError(f"{shown(each.place.text)} {problem}; {remedy}.", each.place.path)

    def typed(self, node: ast.expr, wanted: Type) -> Term:
        return self.fitted(self.term(node), wanted, node)

    def fitted(self, term: Term, wanted: Type, node: ast.AST) -> Term:
        if (fitting := self.converted(term, wanted, node)) is None:
            remedy = f"write something that gives {named(wanted)}"
            if wanted == FLAG:
                remedy = "compare it with something, as in > 0"
            elif (term.type, wanted) == (FRACTION, NUMBER):
                remedy = "play counts in whole numbers, so use //, floor, ceil or round"
            remedy = self.vocabulary.hints.get((term.type, f"as {named(wanted)}"), remedy)
            raise self.source.error(node, f"is {named(term.type)}, but {named(wanted)} is needed here; {remedy}.")
        return fitting

    def converted(self, term: Term, wanted: Type, node: ast.AST) -> Term | None:
        if term.type == wanted:
            return term
        word = self.vocabulary.conversions.get((term.type, wanted))
        return self.call(word, [term], node) if word else None

    def call(self, word: Word, arguments: Sequence[Term], node: ast.AST) -> Call:
        for argument in arguments:
            self._check_name(word, argument, node)
        return Call(word.gives, word, tuple(arguments), self.source.place(node))

    def apply(self, sign: str, arguments: Sequence[Term], node: ast.AST) -> Call:
        """An operator that is known to take these types."""
        return self.call(self.vocabulary.operators[sign, tuple(each.type for each in arguments)], arguments, node)

    def term(self, node: ast.expr) -> Term:
        found = self.read(node)
        if isinstance(found, Values):
            raise self.source.error(
                node,
                f"is many values, but one is needed here; write len({ast.unparse(node)}), or use any, sum or the like.",
            )
        if isinstance(found, Call) and found.word.changes:
            raise self.source.error(node, _STANDS_ALONE)
        if isinstance(found, Group) and len(found.items) == 1:
            raise self.source.error(node, "is a list of one value; write the value without brackets.")
        return found

    def values(self, node: ast.expr) -> Values:
        return self.as_values(self.read(node), node)

    def as_values(self, found: Term | Values, node: ast.AST) -> Values:
        if isinstance(found, Values):
            return found
        if isinstance(found, Group):
            return self.listed(found, node)
        if word := self.vocabulary.operator("each", found.type):
            return self.loop(word, [found], node)
        raise self.source.error(node, f"is {named(found.type)}, but many values are needed here; write a list.")

    def read(self, node: ast.expr) -> Term | Values:
        self.count(node)
        return Checker(self.language, self.source, self.scope, self.within, self.depth + 1, self.viewer)._read(node)

    def count(self, node: ast.AST) -> None:
        """One more term, towards the limits."""
        if self.depth > limits.EXPRESSION_DEPTH or next(self.language.terms) > limits.RULE_TERMS:
            raise self.source.error(node, "makes the rules too deep or too long; simplify them.")

    def loop(self, word: Word, arguments: Sequence[Term], node: ast.AST) -> Values:
        item = self.language.variable(word.gives)
        kept = [Only(self.call(word.keep, [item], node), is_built_in=True)] if word.keep else []
        guarded = [Only(test) for test in self._guard(word, arguments, node)]
        return Values(
            (*guarded, For((item,), self.call(word, arguments, node)), *kept),
            self.call(word.each, [item], node) if word.each else item,
        )

    def clauses(self, generators: Sequence[ast.comprehension]) -> tuple[list[Clause | Statement], dict[str, Variable]]:
        """The clauses of a comprehension, and the names that they bind."""
        clauses: list[Clause | Statement] = []
        bound: dict[str, Variable] = {}
        for generator in generators:
            values = self.knowing(bound).values(generator.iter)
            names = self.targets(generator.target, values.item.type)
            bound |= names
            clauses += [*values.clauses, Bind(tuple(names.values()), values.item)]
            clauses += [Only(self.knowing(bound).typed(test, FLAG)) for test in generator.ifs]
        if sum(isinstance(clause, For) for clause in clauses) > limits.NESTED_LOOPS:
            raise self.source.error(generators[0].iter, "begins too many loops inside each other; use fewer.")
        return clauses, bound

    def targets(self, node: ast.expr, of_type: Type) -> dict[str, Variable]:
        names = [
            each.id for each in (node.elts if isinstance(node, ast.Tuple) else [node]) if isinstance(each, ast.Name)
        ]
        types = of_type if isinstance(of_type, tuple) else (of_type,)
        if len(set(names)) != len(types) or len(getattr(node, "elts", names)) != len(names):
            raise self.source.error(node, f"cannot stand for {named(of_type)}; write {len(types)} different names.")
        return {name: self.language.variable(each) for name, each in zip(names, types, strict=True)}

    def entering(self, name: str, arguments: Sequence[ast.expr], node: ast.AST) -> tuple[list[Bind], Checker]:
        """A definition's arguments, and the checker for its body. The body also sees the caller's names."""
        parameters, source = self.language.definitions[name]
        self.language.used.add(name)
        if name in self.within:
            raise self.source.error(node, "uses itself, which could go on for ever; write a loop instead.")
        if len(arguments) != len(parameters):
            raise self.source.error(node, f"does not fit its definition; write {name}({', '.join(parameters)}).")
        binds, inner = [], replace(self, source=source, within=(*self.within, name))
        for parameter, term in zip(parameters, map(self.term, arguments), strict=True):
            variable = self.language.variable(term.type)
            bind, meaning = inner.tally(parameter, term, node) or (Bind((variable,), term), variable)
            binds.append(bind)
            inner = inner.knowing({parameter: meaning})
        return binds, inner

    def tally(self, name: str, total: Term, node: ast.AST) -> tuple[Bind, Tally] | None:
        """A name for a total keeps its parts, if the text asks for one: `stock = me.supply`, and later `stock[0]`."""
        if not (isinstance(total, Call) and total.word.total_of and self.source.indexes(name)):
            return None
        if not (word := self.vocabulary.operator("[]", total.word.total_of, NUMBER)):
            return None
        keys = (Constant(NUMBER, key) for key in self.vocabulary.named[total.word.total_of])
        counts = (Call(NUMBER, word, (*total.arguments, key), total.place) for key in keys)
        items: tuple[Term, ...] = (*counts, ZERO)  # there are none past the end
        variables, types = tuple(self.language.variable(NUMBER) for _ in items), (NUMBER,) * len(items)
        each = self.listed(Group(types, variables), node)
        return Bind(variables, Group(types, items)), Tally(NUMBER, "sum", each, ZERO)

    def _read(self, node: ast.expr) -> Term | Values:
        match node:
            case ast.Constant(value):
                return self._constant(value, node)
            case ast.Name(name):
                return self._name(name, node)
            case ast.Attribute(owner, name):
                return self._attribute(self.term(owner), name, node)
            case ast.Subscript(owner, index):
                return self._subscript(owner, index, node)
            case ast.Call(ast.Name(name), arguments, keywords):
                return self._function(name, arguments, keywords, node)
            case ast.Call(ast.Attribute(owner, name), arguments, []) if name in self.vocabulary.methods:
                asked: Term = self.vocabulary.methods[name](self, [owner, *arguments], node)
                return asked
            case ast.Call(ast.Attribute(_, name), _, []) if self.vocabulary.methods:
                raise self._unknown("question", name, list(self.vocabulary.methods), node)
            case ast.BinOp(left, op, right) if type(op) in SIGNS:
                return self._arithmetic(SIGNS[type(op)], [self.amount(left), self.amount(right)], node)
            case ast.UnaryOp(ast.Not(), operand):
                return self.apply("not", [self.typed(operand, FLAG)], node)
            case ast.UnaryOp(ast.USub(), operand):
                return self.apply("-", [self.amount(operand)], node)
            case ast.BoolOp(op, operands):
                return self._joined([self.typed(each, FLAG) for each in operands], isinstance(op, ast.And), node)
            case ast.Compare(first, ops, rest):
                for middle in rest[:-1]:  # it is worked out twice
                    self.refuse_pauses(self.read(middle), "give its result a name on a line before")
                sides_of = zip(ops, [first, *rest], rest, strict=False)
                return self._joined([self._compare(*each, node) for each in sides_of], True, node)
            case ast.IfExp(test, then, otherwise):
                return self._choice(test, then, otherwise)
            case ast.Tuple(items) | ast.List(items) if items:
                terms = tuple(map(self.term, items))
                return Group(tuple(term.type for term in terms), terms)
            case ast.GeneratorExp(item, generators) | ast.ListComp(item, generators):
                clauses, bound = self.clauses(generators)
                return Values(tuple(clauses), self.knowing(bound).term(item))
        raise self.source.error(
            node, "is syntax that rules lack; keep to names, arithmetic, comparisons, if-else and comprehensions."
        )

    def _constant(self, value: Any, node: ast.AST) -> Constant:
        if isinstance(value, bool | str):
            return Constant(FLAG if isinstance(value, bool) else TEXT, value, self.source.origin(node))
        number = tidy(exact(value)) if is_number(value) else None
        if number is None or max(abs(number.numerator), number.denominator) > limits.PLAY_NUMBER:
            problem = f"is {value}, but play needs whole numbers up to {limits.PLAY_NUMBER:,}, or fractions of such."
            raise self.source.error(node, problem)
        return Constant(NUMBER if isinstance(number, int) else FRACTION, number, self.source.origin(node))

    def amount(self, node: ast.expr) -> Term:
        """A whole number or a fraction."""
        term = self.term(node)
        return term if term.type == FRACTION else self.fitted(term, NUMBER, node)

    def fractions(self, terms: Sequence[Term], node: ast.AST) -> list[Term]:
        return [self.fitted(term, FRACTION, node) for term in terms]

    def _arithmetic(self, sign: str, sides: Sequence[Term], node: ast.AST) -> Term:
        whole = all(side.type == NUMBER for side in sides) and sign != "/"
        if sign == "**":  # any other power may be a fraction
            whole = whole and isinstance(sides[1], Constant) and sides[1].value >= 0
        return self.apply(sign, sides if whole else self.fractions(sides, node), node)

    def _choice(self, test: ast.expr, then: ast.expr, otherwise: ast.expr) -> Term:
        first, condition, second = self.term(then), self.typed(test, FLAG), self.term(otherwise)
        wanted = FRACTION if second.type == FRACTION else first.type
        return Choice(wanted, condition, self.fitted(first, wanted, then), self.fitted(second, wanted, otherwise))

    def _name(self, name: str, node: ast.AST) -> Term | Values:
        language = self.language
        if name in self.scope:
            return self.scope[name]
        if name in language.parameters and self.is_taken(name):
            raise self.source.error(
                node, "is both a parameter and a counter or word of the rules; rename the parameter."
            )
        if name in language.parameters:
            return self._constant(language.parameters[name], node)
        if name in language.definitions:
            return self._expanded(*self.entering(name, [], node))
        if meaning := self.vocabulary.names.get(name):
            return meaning if isinstance(meaning, Constant) else self._meant(meaning, [], node)
        known = [*self.scope, *language.parameters, *language.definitions, *self.vocabulary.names]
        advice = f" Each player has their own; write me.{name}." if name in self.vocabulary.attributes[PLAYER] else ""
        ended = " A name lasts only to the end of its block; set it before that block."
        raise self._unknown("name", name, known, node, ended if self.source.sets(name) else advice)

    def _meant(self, meaning: Meaning, arguments: Sequence[Term], node: ast.AST) -> Term | Values:
        meaning = meaning() if callable(meaning) else meaning
        if isinstance(meaning, ByKind):
            self.refuse_pauses(tuple(arguments), "give its result a name on a line before")
            first = self.call(meaning.word, arguments, node)
            row = [self._guarded(replace(first, shift=Constant(NUMBER, at)), node) for at in range(len(meaning.kinds))]
            return Row(tuple(each.type for each in row), tuple(row), meaning.kinds)
        if isinstance(meaning, Word) and meaning.most:
            return self.loop(meaning, arguments, node)
        if isinstance(meaning, Word):
            return self._guarded(self.call(meaning, arguments, node), node)
        binds = [Bind((self.language.variable(owner.type),), owner) for owner in arguments]
        # A built-in expression must not see users' names, which could hide its words.
        bare = replace(self.language, vocabulary=self.language.built_in, parameters={}, definitions={})
        source = Source.of_expression(meaning, self.source.place(node).path)
        return self._expanded(binds, Checker(bare, source, {"it": binds[0].variables[0]} if binds else {}))

    def _guard(self, word: Word, arguments: Sequence[Term], node: ast.AST) -> list[Term]:
        """The test that the viewer may read this, if one is needed."""
        if not (self.viewer and word.guard):
            return []
        return [self.call(word.guard, [*arguments[: len(word.guard.takes) - 1], self.viewer], node)]

    def _guarded(self, call: Call, node: ast.AST) -> Term:
        tests = self._guard(call.word, call.arguments, node)
        return Choice(call.type, tests[0], call, blank(call.type)) if tests else call

    def _check_name(self, word: Word, term: Term, node: ast.AST) -> None:
        name = term.value if word.names and isinstance(term, Constant) and term.type == TEXT else ""
        if name and name not in (known := self.vocabulary.named[word.names]):
            raise unknown(word.names, name, known, self.source.place(node).path)

    def _expanded(self, binds: Sequence[Bind], inner: Checker) -> Term | Values:
        """A plain argument stands in for its parameter, which spares the compiler a function."""
        plain = {bind.variables[0]: bind.value for bind in binds if _is_plain(bind.value)}
        found = self._body(binds, plain, inner)
        if any(isinstance(each, Call) for each in plain.values()) and changes_game(found):  # it would be read too late
            return self._body(binds, {}, inner)
        return found

    def _body(self, binds: Sequence[Bind], plain: Mapping[Variable, Term], inner: Checker) -> Term | Values:
        binds = [bind for bind in binds if bind.variables[0] not in plain]
        scope = {
            name: plain.get(term, term) if isinstance(term, Variable) else term for name, term in inner.scope.items()
        }
        body = replace(inner, scope=scope).read(inner.source.expression)
        if isinstance(body, Values):
            return Values((*binds, *body.clauses), body.item)
        if isinstance(body, Call) and body.word.changes:
            raise inner.source.error(inner.source.expression, _STANDS_ALONE)
        return Total(body.type, "first", Values(tuple(binds), body), blank(body.type)) if binds else body

    def _attribute(self, owner: Term, name: str, node: ast.AST) -> Term | Values:
        vocabulary = self.vocabulary
        types = [owner.type, *(other for given, other in vocabulary.conversions if given == owner.type)]
        for each in types:
            if meaning := vocabulary.attributes.get(each, {}).get(name):
                return self._meant(meaning, [self.converted(owner, each, node) or owner], node)
        if hint := vocabulary.hints.get((owner.type, name)):
            raise self.source.error(node, hint)
        known = dict.fromkeys(key for each in types for key in vocabulary.attributes.get(each, {}))
        advice = f" The game has one; write {name} alone." if name in vocabulary.names else ""
        raise self._unknown(f"attribute of {named(owner.type)}", name, list(known), node, advice)

    def _subscript(self, owner: ast.expr, index: ast.expr, node: ast.AST) -> Term:
        found, key = self.term(owner), self.term(index)
        found = found.items if isinstance(found, Tally) else found
        if isinstance(found, Row):
            return self._of_kind(found, key, index)
        if isinstance(found, Group) and len(set(found.type)) == 1:  # past its end, a list repeats its last item
            at = self.language.variable(NUMBER)
            *earlier, picked = found.items
            limits.within(len(earlier), limits.EXPRESSION_DEPTH, "items in a list that is indexed")
            for number, item in reversed(list(enumerate(earlier))):
                test = self.apply("<=", [at, Constant(NUMBER, number)], node)
                picked = Choice(item.type, test, item, picked)
            values = Values((Bind((at,), self.fitted(key, NUMBER, index)),), picked)
            return Total(picked.type, "first", values, blank(picked.type))
        of_type = found.type
        if isinstance(found, Call) and found.word.total_of:
            of_type, found = found.word.total_of, found.arguments[0]
        if word := self.vocabulary.operator("[]", of_type, key.type):
            return self._guarded(self.call(word, [found, key], node), node)
        if not (word := self.vocabulary.operator("[]", of_type, NUMBER)):
            problem = f"takes an item of {named(of_type)}, which has none; remove the [ ]."
            raise self.source.error(node, self.vocabulary.hints.get((of_type, "[]"), problem))
        return self.call(word, [found, self.fitted(key, NUMBER, index)], node)

    def _of_kind(self, row: Row, key: Term, node: ast.AST) -> Term:
        key = key if isinstance(row.kinds[0], str) and key.type == TEXT else self.fitted(key, NUMBER, node)
        kinds = list(row.kinds) if key.type == TEXT else list(range(len(row.kinds)))
        if isinstance(key, Constant):
            if key.value not in kinds:
                raise unknown("kind", key.value, kinds, self.source.place(node).path)
            return row.items[kinds.index(key.value)]
        self.refuse_pauses(key, "give its result a name on a line before")
        first, word = row.items[0], self.vocabulary.operators["kind", (NUMBER, NUMBER)]
        shift = self.call(word, [Constant("kinds", tuple(kinds)), key], node)
        if isinstance(first, Choice):  # it is guarded
            return replace(first, then=replace(cast(Call, first.then), shift=shift))
        return replace(cast(Call, first), shift=shift)

    def _function(
        self, name: str, arguments: list[ast.expr], keywords: list[ast.keyword], node: ast.Call
    ) -> Term | Values:
        options = [word.option for word in self.vocabulary.functions.get(name, []) if word.option][:1]
        options += getattr(self.vocabulary.forms.get(name), "options", ())
        if keywords and [each.arg for each in keywords] != options:
            raise self.source.error(node, f"names an argument that {name} lacks; it has {listing(options) or 'none'}.")
        if name in self.language.definitions:
            return self._expanded(*self.entering(name, arguments, node))
        if name in self.vocabulary.forms:
            found: Term | Values = self.vocabulary.forms[name](self, arguments, node)
            return found
        if name not in self.vocabulary.functions:
            known = [*self.language.definitions, *self.vocabulary.functions, *self.vocabulary.forms]
            raise self._unknown("function", name, sorted(known), node)
        given = [self.term(argument) for argument in arguments]
        for word in self.vocabulary.functions[name]:
            terms = [*given, self.scope["me"]] if word.takes[len(given) :] == (PLAYER,) else given
            if word.option:
                terms = [*terms, self.typed(keywords[0].value, FLAG) if keywords else FALSE]
            fitting = [self.converted(term, wanted, node) for term, wanted in zip(terms, word.takes, strict=False)]
            if len(terms) == len(word.takes) and None not in fitting:
                return self._meant(word, list(filter(None, fitting)), node)
        forms = (
            f"{name}{named(word.takes[: -1 if word.option else None])}" for word in self.vocabulary.functions[name]
        )
        types = named(tuple(term.type for term in given))
        raise self.source.error(node, f"is given {types}; its forms are {listing(forms)}.")

    def listed(self, group: Group, node: ast.AST) -> Values:
        if {item.type for item in group.items} == {NUMBER, FRACTION}:
            group = replace(group, items=tuple(self.fractions(group.items, node)))
        if len(types := {item.type for item in group.items}) > 1:
            raise self.source.error(node, f"mixes {listing(sorted(map(named, types)))}; list one kind of thing.")
        item = self.language.variable(types.pop())
        return Values((For((item,), group),), item)

    def _joined(self, tests: list[Term], needs_all: bool, node: ast.AST) -> Term:
        if len(tests) > limits.EXPRESSION_DEPTH:
            raise self.source.error(node, "joins too many conditions; use any or all.")
        joined, *later = tests
        for test in later:
            joined = Choice(FLAG, joined, test, FALSE) if needs_all else Choice(FLAG, joined, TRUE, test)
        return joined

    def _compare(self, op: ast.cmpop, left: ast.expr, right: ast.expr, node: ast.AST) -> Term:
        first = self.term(left)
        if isinstance(op, ast.In | ast.NotIn):
            sought, values = self.language.variable(first.type), self.values(right)
            values = Values((Bind((sought,), first), *values.clauses), values.item)
            found = some(values, self.comparison("==", sought, values.item, node))
            return found if isinstance(op, ast.In) else self.apply("not", [found], node)
        if type(op) not in SIGNS:
            raise self.source.error(node, "uses is; write == or !=.")
        return self.comparison(SIGNS[type(op)], first, self.term(right), node)

    def comparison(self, sign: str, first: Term, second: Term, node: ast.AST) -> Term:
        # Nowhere is no place of any kind.
        first, second = (
            replace(term, type=other.type)
            if isinstance(term, Constant) and term.value is None and other.type not in BLANKS
            else term
            for term, other in ((first, second), (second, first))
        )
        for term, other in ((first, second), (second, first)):
            if isinstance(other, Call):
                self._check_name(other.word, term, node)
        second = self.converted(second, first.type, node) or second
        first = self.converted(first, second.type, node) or first
        if first.type != second.type:
            remedy = "compare two things of one kind, such as me.seat with a number"
            remedy = self.vocabulary.hints.get((first.type, f"as {named(second.type)}"), remedy)
            raise self.source.error(node, f"compares {named(first.type)} with {named(second.type)}; {remedy}.")
        if first.type == FRACTION:
            first, second = self.apply("compare", [first, second], node), ZERO
        kinds = set(first.type) if isinstance(first.type, tuple) else {first.type}
        if sign not in ("==", "!=") and kinds != {NUMBER}:
            raise self.source.error(node, f"orders {named(first.type)}, and only numbers have an order; use == or !=.")
        if any(self.vocabulary.operator("identity", kind) for kind in kinds):
            if isinstance(first.type, tuple):
                raise self.source.error(node, "compares such things in brackets; compare them one by one.")
            first, second = self.apply("identity", [first], node), self.apply("identity", [second], node)
        return self.call(self.vocabulary.operators[sign, (NUMBER, NUMBER)], [first, second], node)

    def _unknown(self, what: str, name: str, known: Sequence[str], node: ast.AST, advice: str = "") -> LudographError:
        error = unknown(
            f"{what} in {shown(self.source.line(node))}:", name, known, self.source.place(node).path, most=60
        )
        error.message += advice
        return error


def _is_plain(term: Term) -> bool:
    """A variable, or one of its attributes."""
    if isinstance(term, Call) and not (term.word.can_fail or term.word.pauses or term.shift):
        return all(isinstance(each, Variable) for each in term.arguments)
    return isinstance(term, Variable)


def some(values: Values, test: Term) -> Total:
    return Total(FLAG, "first", Values((*values.clauses, Only(test)), TRUE), FALSE)


def blank(of_type: Type) -> Term:
    """What stands for no value: 0, false, "", nobody or nowhere."""
    if isinstance(of_type, tuple):
        return Group(of_type, tuple(map(blank, of_type)))
    return Constant(of_type, BLANKS.get(of_type))
