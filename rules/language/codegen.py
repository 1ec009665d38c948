"""From checked rules to the text of a kernel, which runs as it is or is compiled.

The text has only the words' own code and made-up names. Every number and name that the rules mention is read from
the state, at `d` and on, so a new board or a new number needs no new code.
"""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from ludograph.rules.jit.kernels import Generated, Kernel
from ludograph.rules.language.terms import (
    FLAG,
    OUT,
    Bind,
    Block,
    Branch,
    Break,
    Call,
    Choice,
    Clause,
    Constant,
    For,
    Group,
    Line,
    Listed,
    Loop,
    Members,
    Only,
    Pairs,
    Place,
    Repeat,
    Rule,
    Sieve,
    Spread,
    Statement,
    Term,
    Total,
    Values,
    Variable,
    Word,
    free_variables,
    parts,
)

Lines = list[str]
ANY_ONE = -1  # in place of its action, it asks a listing only whether there is a move
Datum = Constant | Place | Values | Spread  # a value, a place to blame, or something that needs working space


class Meter(NamedTuple):
    """The words that hold a rule to the limits in play, where only its filters can keep it within them."""

    start: Word
    step: Word  # whether a loop may go on
    room: Word  # given how many values are listed, 1 if there is room for another and otherwise 0


class Program(NamedTuple):
    """`kernel(s, d, me, move, out)` carries out a rule, given its data. A listing gives its last `out`."""

    kernel: Kernel
    data: list[Datum]


def program_of(rule: Rule, meter: Meter | None = None, *, is_plain: bool) -> Program:
    return _Writer(rule, meter, is_plain).program


# Functions that differ only in their data and the names of their variables are one, and are compiled once.
_generated = cache(lambda text, called: Generated(text, {f"k{at}": each for at, each in enumerate(called)}))


class _Writer:
    def __init__(self, rule: Rule, meter: Meter | None, is_plain: bool) -> None:
        self._meter, self._place, self._is_plain = meter, rule.place, is_plain
        self._data: list[Datum] = []  # of the function that is being written, with those of its helpers
        self._constants: dict[Constant | Place, int] = {}
        self._called: dict[Kernel, str] = {}  # by that function
        self._serials: Iterator[int] = count()
        self._names: dict[str, str] = {OUT.name: "out"}
        self.program = self._function(["me", "move", "out"], partial(self._rule, rule))

    def _rule(self, rule: Rule) -> Lines:
        lines = [f"{self._name(rule.me)} = me", f"{self._name(rule.move)} = move"]
        used = {each for each in parts(rule.body) if isinstance(each, Variable)}
        lines += [line for bind in rule.given if bind.variables[0] in used for line in self._block((bind,))]
        if self._meter:
            lines.append(self._call(self._meter.start, [], rule.place))
        if isinstance(rule.body, Values):
            values = rule.body
            done = f"return {self._call(rule.sifted_by, ['first', 'out'], rule.place) if rule.sifted_by else 'out'}"

            def add(test: str) -> Lines:
                return [f"s[out] = move | {self._term(values.item)}", self._advance(1, test)]

            enough = [f"if move == {ANY_ONE} and out > first:", "    break"]
            lines += ["first = out", *self._clauses(values.clauses, add, done, before_each=enough), done]
        elif isinstance(rule.body, tuple):
            lines += [*self._block(rule.body), "return 0"]
        else:
            lines.append(f"return int({self._term(rule.body)})")
        return lines

    def _function(self, parameters: Sequence[str], body: Callable[[], Lines]) -> Program:
        outer = self._data, self._constants, self._called
        self._data, self._constants, self._called = [], {}, {}
        text = "\n".join([f"def rule({', '.join(['s', 'd', *parameters])}):", *_indented(body())])
        names: dict[str, str] = {}
        text = re.sub(r"\b[vi][0-9]+", lambda name: names.setdefault(name[0], f"{name[0][0]}{len(names)}"), text)
        program = Program(_generated(text, tuple(self._called)), self._data)
        self._data, self._constants, self._called = outer
        return program

    def _helper(self, thing: object, body: Callable[[], Lines], **more: str) -> str:
        """A call to a function of the variables that this thing uses and does not set, and of any more."""
        names = [self._name(variable) for variable in free_variables(thing)]
        first, (kernel, data) = len(self._data), self._function([*names, *more], body)
        self._data += data
        return f"{self._name_of(kernel)}({', '.join(['s', f'd + {first}' if data else 'd', *names, *more.values()])})"

    def _name_of(self, kernel: Kernel) -> str:
        return self._called.setdefault(kernel, f"k{len(self._called)}")

    def _advance(self, cells: int, test: str) -> str:
        """Past a value that has been listed, if it passes the test."""
        if not self._meter:
            return f"out += {cells} * {test}"
        return f"out += {cells} * {self._call(self._meter.room, [f'((out - first) // {cells})'], self._place)}"

    def _metered(self, body: Lines) -> Lines:
        return [f"if not {self._call(self._meter.step, [], self._place)}:", "    break", *body] if self._meter else body

    def _name(self, variable: Variable) -> str:
        return self._names.setdefault(variable.name, f"v{len(self._names)}")

    def _targets(self, variables: Sequence[Variable]) -> str:
        return ", ".join(map(self._name, variables))

    def _datum(self, datum: Datum) -> str:
        at = len(self._data)
        if isinstance(datum, Constant | Place):
            at = self._constants.setdefault(datum, at)
        if at == len(self._data):
            self._data.append(datum)
        return f"s[d + {at + 1}]"

    def _term(self, term: Term) -> str:
        match term:
            case Variable():
                return self._name(term)
            case Constant():
                return str(bool(term.value)) if term.type == FLAG else self._datum(term)
            case Call(_, word, arguments, place, shift):
                return self._call(word, [self._term(each) for each in arguments], place, shift)
            case Choice(_, test, then, otherwise):
                return f"({self._term(then)} if {self._term(test)} else {self._term(otherwise)})"
            case Group(_, items):
                return f"({''.join(f'{self._term(item)}, ' for item in items)})"
        assert isinstance(term, Total), "a block is cut at its questions"
        return self._helper(term, partial(self._total, term))

    def _call(self, word: Word, arguments: Sequence[str], place: Place, shift: Term | None = None) -> str:
        """In the plain form, a word that is one expression is written out, which is quicker than a call."""
        fixed = (f"({number} + {self._term(shift)})" if shift else str(number) for number in word.fixed)
        kernel, waiting = word.kernel, iter([*arguments, *fixed])
        given = {
            name: "s" if name == "s" else self._datum(place) if name == "at" else next(waiting)
            for name in kernel.parameters
        }
        template = _template(kernel) if self._is_plain else ""
        if template and all(text.isalnum() or template.count(f"{{{name}}}") <= 1 for name, text in given.items()):
            text = template.format(**given)
        else:
            text = f"{self._name_of(kernel)}({', '.join(given.values())})"
        return f"({text} != 0)" if word.fixed and word.gives == FLAG else text

    def _total(self, total: Total) -> Lines:
        if total.how in ("min", "max") and (items := _items_of(total.values)):
            return [f"return {total.how}({', '.join(map(self._term, items))})"]

        def each(test: str) -> Lines:
            item = self._term(total.values.item)
            simple = {"first": f"return {item}", "sum": f"total += {test} * {item}", "union": f"total |= {item}"}
            return [simple.get(total.how, f"item = {item}; least, most = min(least, item), max(most, item)")]

        lines, done = [f"total = {self._term(total.default)}"], "return total"
        if extreme := {"min": "least", "max": "most", "span": "most - least"}.get(total.how):
            lines, done = [*lines, "least, most = 1 << 62, -1 << 62"], f"return {extreme} if least <= most else total"
        return [*lines, *self._clauses(total.values.clauses, each, done), done]

    def _clauses(
        self,
        clauses: Sequence[Clause | Statement],
        body: Callable[[str], Lines],
        skip: str,
        before_each: Sequence[str] = (),
    ) -> Lines:
        """The body is given the test of a sieve, or else 1. `before_each` is for the outermost loop."""
        lines: Lines = []
        for at, clause in enumerate(clauses):
            match clause:
                case For():
                    loop = self._loop(clause)
                    inner = self._metered(self._clauses(clauses[at + 1 :], body, "continue"))
                    return lines + loop([*before_each, *inner])
                case Sieve(test):
                    return lines + body(self._term(test))
                case Only(Constant(_, True)):
                    pass
                case Only(test):
                    lines += [f"if not {self._term(test)}:", f"    {skip}"]
                case _:
                    lines += self._block((clause,))
        return lines + body("1")

    def _loop(self, clause: For) -> Callable[[Lines], Lines]:
        source, targets, index = clause.source, self._targets(clause.variables), f"i{next(self._serials)}"
        if isinstance(source, Group):
            items = self._term(source)
            return lambda body: [f"for {targets} in {items}:", *_indented(body)]
        if isinstance(source, Listed):
            return self._over_listed(clause.variables, source.values)
        if isinstance(source, Members):
            head = [f"{index} = {self._term(source.bits)}", f"while {index}:"]
            head += _indented(
                [f"{targets} = {self._call(source.lowest, [index], self._place)}", f"{index} &= {index} - 1"]
            )
            return lambda body: head + _indented(body)
        if isinstance(source, Pairs):
            start, end = self._listed(source.values)
            first, second = (
                f"{self._name(v)} = {_read(f's[{i}]', v)}"
                for v, i in zip(clause.variables, (index, f"{index}b"), strict=True)
            )
            return lambda body: _counted(
                index, start, end, "1", first, _counted(f"{index}b", index, f"{index}_end", "1", second, body)
            )
        if isinstance(source, Spread):
            head = (
                self._line(source, targets, index) if isinstance(source, Line) else self._spread(source, targets, index)
            )
            return lambda body: head + _indented(body)
        names = [f"{index}_{at}" for at in range(len(source.arguments))]
        given = [f"{name} = {self._term(each)}" for name, each in zip(names, source.arguments, strict=True)]
        found = self._call(source.word, names, source.place)
        if source.word.most == "range":  # its kernel gives where to stop
            return lambda body: given + _counted(index, names[0], found, "1", f"{targets} = {index}", body)
        start, end = f"{index}_list + 1", f"{index}_list + 1 + s[{index}_list]"
        given.append(f"{index}_list = {found}")
        return lambda body: given + _counted(index, start, end, "1", f"{targets} = s[{index}]", body)

    def _over_listed(self, variables: Sequence[Variable], values: Values) -> Callable[[Lines], Lines]:
        index, (start, end) = f"i{next(self._serials)}", self._listed(values)
        each = ", ".join(_read(f"s[{index} + {at}]", variable) for at, variable in enumerate(variables))
        first = f"{self._targets(variables)} = {each}"
        return lambda body: _counted(index, start, end, str(len(variables)), first, body)

    def _listed(self, values: Values) -> tuple[str, str]:
        """Where the values are listed, and a call that lists them and gives their end."""
        start, item = self._datum(values), values.item

        def add(test: str) -> Lines:
            each = [f"item[{at}]" for at in range(len(item.type))] if isinstance(item.type, tuple) else ["item"]
            stored = [f"s[out + {at}] = int({part})" for at, part in enumerate(each)]
            return [f"item = {self._term(item)}", *stored, self._advance(len(each), test)]

        def body() -> Lines:
            return ["first = out", *self._clauses(values.clauses, add, "return out"), "return out"]

        return start, self._helper(values, body, out=start)

    def _spread(self, spread: Spread, targets: str, i: str) -> Lines:
        """The head of a loop that searches breadth first, only as far as its body asks. `i` starts its own names."""

        def queue(term: Term, test: str) -> Lines:
            """Whether a step leads somewhere new is hard to guess, so each is queued, and kept if it does."""
            mark = self._mark(spread, "there", "marks")
            lines = [f"there = {self._term(term)}", f"seen = {mark}", f"now = max(seen, stamp * {test})"]
            return [*lines, f"{mark} = now", "s[out] = there", "out += now != seen"]

        def start() -> Lines:
            return [*queue(spread.start, "1"), "return out"]

        def onward() -> Lines:
            steps = self._clauses(spread.onward.clauses, partial(queue, spread.onward.item), "return out")
            return [*steps, "return out"]

        lines, here = self._stamped(spread, i), self._name(spread.here)
        own = {"marks": f"{i}_marks", "stamp": f"{i}_stamp"}
        lines += [f"{i} = {i}_marks", f"{i}_end = {self._helper(spread.start, start, **own, out=i)}"]
        lines += [f"{i}_distance, {i}_farther = 0, {i}_end", f"while {i} < {i}_end:"]
        each = [f"{i}_distance += {i} == {i}_farther", f"{i}_farther = {i}_end if {i} == {i}_farther else {i}_farther"]
        each += [
            f"{here} = s[{i}]",
            f"{i} += 1",
            f"{i}_end = {self._helper(spread.onward, onward, **own, out=f'{i}_end')}",
        ]
        return lines + _indented([*each, f"{targets} = {here}, {i}_distance"])

    def _line(self, line: Line, target: str, i: str) -> Lines:
        """Likewise."""
        here = self._name(line.here)
        lines = [f"{here} = {i} = {self._term(line.start)}"]
        each = self._clauses(line.onward.clauses, lambda _: [f"{target} = {self._term(line.onward.item)}"], "break")
        if line.is_simple:
            each += [f"if {target} == {i}:", "    break"]
        else:
            lines += self._stamped(line, i)
            each += [f"{self._mark(line, here, f'{i}_marks')} = {i}_stamp"]
            each += [f"if {self._mark(line, target, f'{i}_marks')} == {i}_stamp:", "    break"]
        return [*lines, f"while {here}:", *_indented([*each, f"{here} = {target}"])]

    def _stamped(self, spread: Spread, i: str) -> Lines:
        """Below its queue lie the number of this search, and then that of the one which last saw each value."""
        lines = [f"{i}_marks = {self._datum(spread)}", f"{i}_stamp = s[{i}_marks - 1] + 1"]
        return [*lines, f"s[{i}_marks - 1] = s[{i}_marks - 2] = {i}_stamp"]

    def _mark(self, spread: Spread, value: str, marks: str) -> str:
        return f"s[{marks} - 2 - {self._call(spread.number, [value], self._place)}]"

    def _block(self, block: Block) -> Lines:
        lines: Lines = []
        for statement in block:
            match statement:
                case Bind(variables, value):
                    lines.append(f"{self._targets(variables)} = {self._term(value)}")
                case Call():
                    lines.append(self._term(statement))
                case Branch(test, then, otherwise):
                    lines += [f"if {self._term(test)}:", *_indented(self._block(then))]
                    lines += ["else:", *_indented(self._block(otherwise))] if otherwise else []
                case Repeat(variables, values, body):
                    lines += self._over_listed(variables, values)(self._metered(self._block(body)))
                case Loop(body):
                    lines += ["while True:", *_indented(self._metered(self._block(body)))]
                case Break():
                    lines.append("break")
        return lines or ["pass"]


def _items_of(values: Values) -> tuple[Term, ...]:
    """If they are just those of a list."""
    match values.clauses:
        case (For((item,), Group(_, items)),) if item == values.item and len(items) > 1:
            return items
    return ()


@cache
def _template(kernel: Kernel) -> str:
    """If it is one expression that calls no other kernel: that, with {name} for each parameter."""
    match kernel.translation.tree.body:
        case [ast.Return(ast.expr() as value)] if not kernel.translation.uses:
            return "(" + re.sub(rf"\b({'|'.join(kernel.parameters)})\b", r"{\1}", ast.unparse(value)) + ")"
    return ""


def _read(number: str, variable: Variable) -> str:
    return f"({number} != 0)" if variable.type == FLAG else number


def _counted(index: str, start: str, end: str, step: str, first: str, body: Lines) -> Lines:
    head = [f"{index}_end = {end}", f"{index} = {start}", f"while {index} < {index}_end:"]
    return [*head, *_indented([first, f"{index} += {step}", *body])]


def _indented(lines: Lines) -> Lines:
    return [f"    {line}" for line in lines]
