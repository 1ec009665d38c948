"""A designer's own ways of playing: `[strategies]` as records, and the kernel that follows one."""

from collections.abc import Callable, Iterator, Sequence

from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath, LudographError, under, unknown
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.choosable import readers
from ludograph.rules.engine.luck import CHOICES, below
from ludograph.rules.engine.moves import PASS, run
from ludograph.rules.engine.records import Action, Player, Preference, Routine, Strategy
from ludograph.rules.engine.schema import PreferenceTable, StrategyTable
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.language.definitions import Language
from ludograph.rules.language.source import Source
from ludograph.rules.language.statements import Context
from ludograph.rules.language.terms import FLAG, NUMBER, Group, Rule

BUILT_IN_AGENTS = ("random", "greedy", "mcts", "optimal")


def read_strategy(
    name: str,
    table: StrategyTable,
    actions: Sequence[Action],
    language: Language,
    add: Callable[[Rule | None], Routine],
) -> Strategy:
    """After the preferences come all moves, each with its action's value."""
    path = ("strategies", name)
    if name.lower().partition(":")[0] in BUILT_IN_AGENTS or not name.replace("-", "").replace("_", "").isalnum():
        remedy = "use letters, digits and hyphens, and no name of a built-in agent"
        raise LudographError(f"a strategy cannot be called {name}; {remedy}.", path)
    with under(*path, "prefer"):
        limits.within(sum(len(line.action) for line in table.prefer), limits.PREFERENCES, "preferences")
    numbers = {"pass": PASS} | {action.name: at for at, action in enumerate(actions)}

    def read(rank: int, line: PreferenceTable, where: KeyPath, value_path: KeyPath) -> Iterator[Preference]:
        for action in line.action:
            if action not in numbers:
                raise unknown("action or question", action, numbers, where)
            chosen = {} if numbers[action] == PASS else actions[numbers[action]].chosen
            context = Context(language, readers(chosen), in_sight=True)
            when = None if line.when is None else context.value(line.when, FLAG, *where, "when")
            values = [] if line.value is None else _values(context, Source.of_expression(line.value, value_path))
            yield Preference(rank=rank, action=numbers[action], when=add(when), value=[*map(add, values)])

    preferences: list[Preference] = []
    for rank, line in enumerate(table.prefer):
        preferences += read(rank, line, (*path, "prefer", rank), (*path, "prefer", rank, "value"))
    for action in {**numbers, **table.value}:
        line = PreferenceTable(action=[action], value=table.value.get(action))
        preferences += read(len(table.prefer), line, (*path, "value", action), (*path, "value", action))
    best = [0] * max(len(each.value) for each in preferences)
    return Strategy(takes_first=table.ties == "first", preferences=preferences, best=best)


def _values(context: Context, source: Source) -> list[Rule]:
    """One number, or several in brackets."""
    checker = context.checker(source)
    found = checker.term(source.expression)
    items = found.items if isinstance(found, Group) else (found,)
    return [context.rule(checker.fitted(item, NUMBER, source.expression), source) for item in items]


@kernel
def prefer(s: State, me: Player, move: int) -> int:
    """`move` is the number of the strategy."""
    strategy, count = s.strategies[move], play.legal(s)
    best, equals, rank = s[s.moves], 0, 0
    s.steady, s.priced = True, 0
    for preference in strategy.preferences:
        if count == 1 or (equals and preference.rank > rank):
            break
        rank = preference.rank
        for at in range(count):
            each = s[s.moves + at]
            if each & PASS == preference.action and (not preference.when or run(s, preference.when, me, each)):
                lead = _lead(s, strategy, preference, me, each, equals == 0)
                equals = 1 if lead > 0 else equals + (lead == 0 and not strategy.takes_first)
                if lead > 0 or (lead == 0 and equals > 1 and below(s, CHOICES, equals) == 0):
                    best = each
    s.steady = False
    return best


@inlined
def _lead(s: State, strategy: Strategy, preference: Preference, me: Player, move: int, is_first: bool) -> int:
    """Above 0 if the move is the best so far, whose value it then becomes, and 0 if it is as good."""
    lead = int(is_first)
    for at in range(len(strategy.best)):
        value = run(s, preference.value[at], me, move) if at < len(preference.value) else 0
        lead = lead if lead else value - strategy.best[at]
        if lead < 0:
            break
        strategy.best[at] = value
    return lead
