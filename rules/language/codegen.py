"""From checked rules to the text of a kernel, which runs as it is or is compiled.

The text has only the words' own code and made-up names. Every number and name that the rules mention is read from
the state, at `d` and on, so a new board or a new number needs no new code.
"""

import ast
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from ludograph.rules.jit.kernels import Kernel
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
    Loop,
    Only,
    Pairs,
    Place,
    Repeat,
    Rule,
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
Datum = Constant | Place | Values | Spread  # a value, a place to blame, or something that needs working space


class Meter(NamedTuple):
    """The words that hold a rule to the limits in play, where only its filters can keep it within them."""

    start: Word
    step: Word  # whether a loop may go on
    room: Word  # given how many values are listed, 1 if there is room for another and otherwise 0


class Program:
    """`run(s, d, number, me, move, out)` carries out a rule, given its data. A listing gives its last `out`.

    Compiling is slow, so functions that differ only in their data and the names of their variables are one.
    """

    def __init__(self, rules: Sequence[Rule], meters: Mapping[Rule, Meter] = {}) -> None:
        self.entries: list[tuple[int, list[Datum]]] = []  # the number and the data of each rule
        self.kernels: dict[str, Kernel] = {}  # those that the text calls
        self._functions: dict[str, int] = {}
        self._data: list[Datum] = []  # of the function that is being written, with those of its helpers
        self._constants: dict[Constant | Place, int] = {}
        self._serials: Iterator[int] = count()
        self._names: dict[str, str] = {OUT.name: "out"}
        for rule in rules:
            self._meter, self._place = meters.get(rule), rule.place
            self.entries.append(self._function(["me", "move", "out"], partial(self._rule, rule)))
        run = ["def run(s, d, number, me, move, out):"]
        for number in dict.fromkeys(number for number, _ in self.entries):
            run += _indented([f"if number == {number}:", f"    return f{number}(s, d, me, move, out)"])
        self.text = "\n".join(
            [*(f"def f{at}{text}\n" for text, at in self._functions.items()), *run, "    return 0", ""]
        )

    def _rule(self, rule: Rule) -> Lines:
        lines = [f"{self._name(rule.me)} = me", f"{self._name(rule.move)} = move"]
        used = {each for each in parts(rule.body) if isinstance(each, Variable)}
        lines += [line for bind in rule.given if bind.variables[0] in used for line in self._block((bind,))]
        if self._meter:
            lines.append(self._call(self._meter.start, [], rule.place))
        if isinstance(rule.body, Values):
            values = rule.body
            done = f"return {self._call(rule.sifted_by, ['first', 'out'], rule.place) if rule.sifted_by else 'out'}"

            def add() -> Lines:
                return [f"s[out] = move | {self._term(values.item)}", self._advance(1)]

            lines += ["first = out", *self._clauses(values.clauses, add, done), done]
        elif isinstance(rule.body, tuple):
            lines += [*self._block(rule.body), "return 0"]
        else:
            lines.append(f"return int({self._term(rule.body)})")
        return lines

    def _function(self, parameters: Sequence[str], body: Callable[[], Lines]) -> tuple[int, list[Datum]]:
        """Its number, and its data."""
        outer, self._data, self._constants = (self._data, self._constants), [], {}
        text = "\n".join([f"({', '.join(['s', 'd', *parameters])}):", *_indented(body())])
        names: dict[str, str] = {}
        text = re.sub(r"\b[vi][0-9]+", lambda name: names.setdefault(name[0], f"{name[0][0]}{len(names)}"), text)
        data, (self._data, self._constants) = self._data, outer
        return self._functions.setdefault(text, len(self._functions)), data

    def _helper(self, thing: object, body: Callable[[], Lines], **more: str) -> str:
        """A call to a function of the variables that this thing uses and does not set, and of any more."""
        names = [self._name(variable) for variable in free_variables(thing)]
        first, (number, data) = len(self._data), self._function([*names, *more], body)
        self._data += data
        return f"f{number}({', '.join(['s', f'd + {first}' if data else 'd', *names, *more.values()])})"

    def _advance(self, cells: int) -> str:
        """Past a value that has been listed."""
        if not self._meter:
            return f"out += {cells}"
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
            case Choice(_, test, then, Constant(_, False)) if term.type == FLAG and _is_cheap(then, calls=False):
                return f"({self._term(test)} & {self._term(then)})"
            case Choice(_, test, then, otherwise):
                return f"({self._term(then)} if {self._term(test)} else {self._term(otherwise)})"
            case Group(_, items):
                return f"({''.join(f'{self._term(item)}, ' for item in items)})"
        assert isinstance(term, Total), "a block is cut at its questions"
        return self._helper(term, partial(self._total, term))

    def _call(self, word: Word, arguments: Sequence[str], place: Place, shift: Term | None = None) -> str:
        """A word that is one expression is written out, which compiles sooner than a call."""
        fixed = (f"({number} + {self._term(shift)})" if shift else str(number) for number in word.fixed)
        kernel, waiting = word.kernel, iter([*arguments, *fixed])
        given = {
            name: "s" if name == "s" else self._datum(place) if name == "at" else next(waiting)
            for name in kernel.parameters
        }
        template = _template(kernel)
        if template and all(text.isalnum() or template.count(f"{{{name}}}") <= 1 for name, text in given.items()):
            text = template.format(**given)
        else:
            name = next((name for name, each in self.kernels.items() if each is kernel), f"k{len(self.kernels)}")
            self.kernels[name] = kernel
            text = f"{name}({', '.join(given.values())})"
        return f"({text} != 0)" if word.fixed and word.gives == FLAG else text

    def _unbranched(self, clauses: Sequence[Clause | Statement], item: Term) -> tuple[list[Clause | Statement], str]:
        """These clauses without the cheap tests at their end, and those tests as one condition."""
        loops = [at for at, clause in enumerate(clauses, 1) if isinstance(clause, For)]
        head, tail = clauses[: max(loops, default=0)], clauses[max(loops, default=0) :]
        if not _is_cheap((*tail, item)):
            return list(clauses), "True"
        tests = [self._term(each.test) for each in tail if isinstance(each, Only)]
        return [*head, *(each for each in tail if isinstance(each, Bind))], f"({' & '.join(['True', *tests])})"

    def _total(self, total: Total) -> Lines:
        if total.how in ("min", "max") and (items := _items_of(total.values)):
            return [f"return {total.how}({', '.join(map(self._term, items))})"]
        clauses, test = (
            self._unbranched(total.values.clauses, total.values.item)
            if total.how == "sum"
            else (total.values.clauses, "")
        )

        def each() -> Lines:
            item = self._term(total.values.item)
            if total.how in ("first", "sum"):
                return [f"return {item}" if total.how == "first" else f"total += {test} * {item}"]
            return [f"item = {item}", "least, most = min(least, item), max(most, item)"]

        lines, done = [f"total = {self._term(total.default)}"], "return total"
        if extreme := {"min": "least", "max": "most", "span": "most - least"}.get(total.how):
            lines, done = [*lines, "least, most = 1 << 62, -1 << 62"], f"return {extreme} if least <= most else total"
        return [*lines, *self._clauses(clauses, each, done), done]

    def _clauses(self, clauses: Sequence[Clause | Statement], body: Callable[[], Lines], skip: str) -> Lines:
        lines: Lines = []
        for at, clause in enumerate(clauses):
            if isinstance(clause, For):
                loop = self._loop(clause)
                return lines + loop(self._metered(self._clauses(clauses[at + 1 :], body, "continue")))
            if isinstance(clause, Only) and clause.test == Constant(FLAG, True):
                continue
            if isinstance(clause, Only):
                lines += [f"if not {self._term(clause.test)}:", f"    {skip}"]
            else:
                lines += self._block((clause,))
        return lines + body()

    def _loop(self, clause: For) -> Callable[[Lines], Lines]:
        source, targets, index = clause.source, self._targets(clause.variables), f"i{next(self._serials)}"
        if isinstance(source, Group):
            items = self._term(source)
            return lambda body: [f"for {targets} in {items}:", *_indented(body)]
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
            start, end = self._spread(source)
            return lambda body: _counted(index, start, end, "2", f"{targets} = s[{index}], s[{index} + 1]", body)
        names = [f"{index}_{at}" for at in range(len(source.arguments))]
        given = [f"{name} = {self._term(each)}" for name, each in zip(names, source.arguments, strict=True)]
        found = self._call(source.word, names, source.place)
        if source.word.most == "range":  # its kernel gives where to stop
            return lambda body: given + _counted(index, names[0], found, "1", f"{targets} = {index}", body)
        start, end = f"{index}_list + 1", f"{index}_list + 1 + s[{index}_list]"
        given.append(f"{index}_list = {found}")
        return lambda body: given + _counted(index, start, end, "1", f"{targets} = s[{index}]", body)

    def _listed(self, values: Values) -> tuple[str, str]:
        """Where the values are listed, and a call that lists them and gives their end."""
        start, item = self._datum(values), values.item

        def add() -> Lines:
            each = [f"item[{at}]" for at in range(len(item.type))] if isinstance(item.type, tuple) else ["item"]
            stored = [f"s[out + {at}] = int({part})" for at, part in enumerate(each)]
            return [f"item = {self._term(item)}", *stored, self._advance(len(each))]

        def body() -> Lines:
            return ["first = out", *self._clauses(values.clauses, add, "return out"), "return out"]

        return start, self._helper(values, body, out=start)

    def _spread(self, spread: Spread) -> tuple[str, str]:
        """Where its values are listed, and a call that lists them and gives their end."""
        queue = self._datum(spread)
        return queue, self._helper(spread, partial(self._search, spread), queue=queue)

    def _search(self, spread: Spread) -> Lines:
        """Breadth first. Its space is a stamp, then the stamp at which each value was last seen, below the queue.

        Whether a step leads somewhere new is hard to guess, so each is queued without a branch, and kept if it does.
        """

        def reach(term: Term, test: str = "True") -> Lines:
            mark = f"s[queue - 2 - {self._call(spread.number, ['there'], Place((), ''))}]"
            lines = [f"there = {self._term(term)}", f"seen = {mark}", f"now = max(seen, stamp * {test})"]
            return [*lines, f"{mark} = now", "s[out] = there", "out += 2 * (now != seen)"]

        lines = ["out = at = queue", "stamp = s[queue - 1] + 1"]
        lines += ["s[queue - 1] = s[queue - 2] = stamp", *reach(spread.start), "distance, farther = 0, out"]
        clauses, test = self._unbranched(spread.onward.clauses, spread.onward.item)
        each = ["distance, farther = (distance + 1, out) if at == farther else (distance, farther)"]
        each += [f"{self._name(spread.here)} = s[at]", "s[at + 1] = distance", "at += 2"]
        each += self._clauses(clauses, lambda: reach(spread.onward.item, test), "continue")
        return [*lines, "while at < out:", *_indented(each), "return out"]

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
                    index, (start, end) = f"i{next(self._serials)}", self._listed(values)
                    each = ", ".join(_read(f"s[{index} + {at}]", v) for at, v in enumerate(variables))
                    first = f"{self._targets(variables)} = {each}"
                    lines += _counted(index, start, end, str(len(variables)), first, self._metered(self._block(body)))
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


def _is_cheap(thing: object, *, calls: bool = True) -> bool:
    """Whether it has no loop and cannot fail. To work it out anyway costs less than a branch that is hard to guess."""
    words = [each for each in parts(thing) if isinstance(each, Word)]
    plain = not any(
        word.most or word.can_fail or word.changes or not (calls or _is_one_read(word.kernel)) for word in words
    )
    return plain and not any(isinstance(each, Total | For) for each in parts(thing))


def _is_one_read(kernel: Kernel) -> bool:
    return bool(_template(kernel)) and _template(kernel).count("[") <= 1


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
    """A while loop compiles faster than a range, and needs no division to count its steps."""
    head = [f"{index}_end = {end}", f"{index} = {start}", f"while {index} < {index}_end:"]
    return [*head, *_indented([first, f"{index} += {step}", *body])]


def _indented(lines: Lines) -> Lines:
    return [f"    {line}" for line in lines]
