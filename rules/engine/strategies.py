"""A designer's own ways of playing: `[strategies]` as records, and the kernel that follows one."""

from collections.abc import Callable, Iterator, Sequence

from ludograph.boards.support.errors import KeyPath, LudographError, unknown
from ludograph.rules.engine.actions import readers
from ludograph.rules.engine.choices import list_choices
from ludograph.rules.engine.luck import CHOICES, below
from ludograph.rules.engine.moves import PASS, run
from ludograph.rules.engine.records import Action, Player, Preference, Routine, Strategy
from ludograph.rules.engine.schema import PreferenceTable, StrategyTable
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import kernel
from ludograph.rules.language.definitions import Language
from ludograph.rules.language.statements import Context
from ludograph.rules.language.terms import FLAG, NUMBER, Rule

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
    numbers = {"pass": PASS} | {action.name: at for at, action in enumerate(actions)}

    def read(rank: int, line: PreferenceTable, where: KeyPath, keys: tuple[KeyPath, KeyPath]) -> Iterator[Preference]:
        for action in line.action:
            if action not in numbers:
                raise unknown("action or question", action, numbers, where)
            chosen = {} if numbers[action] == PASS else actions[numbers[action]].chosen
            context = Context(language, readers(chosen), in_sight=True)
            when, value = (
                add(None if text is None else context.value(text, wanted, *where, *key))
                for text, wanted, key in zip((line.when, line.value), (FLAG, NUMBER), keys, strict=True)
            )
            yield Preference(rank=rank, action=numbers[action], when=when, value=value)

    preferences = []
    for rank, line in enumerate(table.prefer):
        preferences += read(rank, line, (*path, "prefer", rank), (("when",), ("value",)))
    for action in numbers | table.value:
        line = PreferenceTable(action=[action], value=table.value.get(action))
        preferences += read(len(table.prefer), line, (*path, "value", action), ((), ()))
    return Strategy(takes_first=table.ties == "first", preferences=preferences)


@kernel
def prefer(s: State, me: Player, move: int) -> int:
    """`move` is the number of the strategy."""
    strategy, count = s.strategies[move], list_choices(s)
    best, most, equals, rank = s[s.moves], 0, 0, 0
    for preference in strategy.preferences:
        if count == 1 or (equals and preference.rank > rank):
            break
        rank = preference.rank
        for at in range(count):
            each = s[s.moves + at]
            if each & PASS == preference.action and (not preference.when or run(s, preference.when, me, each)):
                value = run(s, preference.value, me, each) if preference.value else 0
                if equals == 0 or value > most:
                    best, most, equals = each, value, 1
                elif value == most and not strategy.takes_first:
                    equals += 1
                    best = each if below(s, CHOICES, equals) == 0 else best
    return best
