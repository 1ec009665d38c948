"""One line-up of agents at one compiled game."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from ludograph.analysis.play import agent_kernel, game_kernel, unseen_kernel
from ludograph.analysis.play.agent_kernel import Mind
from ludograph.analysis.play.agents import (
    GREEDY,
    OPTIMAL,
    RANDOM,
    SEARCH,
    STRATEGY,
    choice_of,
    forbidden_to,
    plays_for_score,
    read_agent,
)
from ludograph.analysis.play.best_play import Solution, best_play, no_solution
from ludograph.analysis.play.game_kernel import ALL_WATCHED, NO_MOVE, OVER, SCORES, Lineup
from ludograph.analysis.play.slow_rules import loop_steps
from ludograph.analysis.play.spaces import figures_in, foresight_for
from ludograph.analysis.play.states import state_for
from ludograph.analysis.play.watching import Watcher
from ludograph.analysis.result import NotExact
from ludograph.analysis.sampling.batches import Tally
from ludograph.analysis.settings import Report, unheard
from ludograph.boards.support.arrays import Array, Ints
from ludograph.boards.support.errors import LudographError
from ludograph.rules.engine.position import Move, Position, after, compiled_at
from ludograph.rules.game import Game
from ludograph.rules.jit.compiling import compiled
from ludograph.rules.schema import Agent

MAX_ROUNDS = 1_000
_TREE_NODES = 4_000_000
_LOG = 4096
_TRIAL_GAMES = 16
# To watch costs about as much as to list the moves, so of a quick agent's games only one in so many is watched.
_CLOSELY_WATCHED = {RANDOM: 256, STRATEGY: 8, GREEDY: 4, OPTIMAL: 4}


class Match:
    """Any number of threads may share it. A game depends on the seed and its number alone."""

    def __init__(
        self,
        game: Game,
        agents: Sequence[Agent],
        *,
        rotate: bool,
        max_rounds: int | None,
        memory: float,
        closely: bool = False,
        report: Report = unheard,
    ) -> None:
        self.game, self.book, self._agents, self._rotate = game, game.rulebook, agents, rotate
        self.max_rounds = max_rounds or MAX_ROUNDS + self.book.planned_rounds
        self.players = np.array([read_agent(agent, self.book) for agent in agents], dtype=np.int64)
        self.machine = game.machine
        every = max(_CLOSELY_WATCHED.get(kind, 1) for kind in self.players[:, 0]) if closely else ALL_WATCHED
        self.watcher = Watcher(game, is_close=closely, every=every)
        self._state = state_for(game, agents, **self.watcher.fields)
        self.solution = solution_for(game, memory, report) if OPTIMAL in self.players[:, 0] else no_solution()
        self.in_python = any(map(callable, agents))
        if SEARCH in self.players[:, 0] and max_rounds is None:
            self._check_playouts_end(memory)

    def play(self, seed: int, games: range, stop: Array) -> tuple[Ints, int, Tally]:
        """Each game's record, the moves made or imagined in all, and what the watch saw."""
        state, table, mind, records = self._state.copy(), self._table(log=0), self.mind(stop), self.records(len(games))
        compiled(game_kernel.play_games)(state, table, mind, seed, games.start, records)
        self.machine.check(state)
        work = {"foreseen": mind.foresight.steps, "loops": loop_steps(self.game, state)}
        return records, int(mind.steps[0]), self.watcher.tally(table.watch, state) | work

    def follow(
        self,
        seed: int,
        number: int,
        record: Ints | None = None,
        stop: Array | None = None,
        seen: list[Tally] | None = None,
    ) -> Iterator[Position]:
        """Every position of one game, as users see it. What the watch saw is then added to `seen`."""
        state, table, mind = self._state.copy(), self._table(_LOG), self.mind(stop)
        record = self.records(1)[0] if record is None else record
        compiled(game_kernel.begin)(state, table, seed, number, record)
        position, random, given, done = self.game.start(), Random(f"{seed} {number}"), NO_MOVE, False
        yield position
        while not done:
            table.log[0] = 0
            done = compiled(game_kernel.play_on)(state, table, mind, record, given)
            self.machine.check(state)
            for move in table.log[1 : table.log[0] + 1].tolist():
                yield (position := after(position, move))
            agent = self._agents[(position.seat - 1 - (number if self._rotate else 0)) % len(self._agents)]
            asked = callable(agent) and not (done or position.by_chance)
            given = choice_of(agent, position, random).code if asked else NO_MOVE  # type: ignore[arg-type]
        if seen is not None:
            seen.append(self.watcher.tally(table.watch, state))

    def records(self, games: int) -> Ints:
        return np.zeros((games, SCORES + figures_in(self.game) + len(self.book.actions) + 1), dtype=np.int64)

    def mind(self, stop: Array | None = None) -> Mind:
        iterations = int(self.players[self.players[:, 0] == SEARCH, 1].max(initial=0))
        return mind_for(self.game, self.max_rounds, self.solution, iterations, stop)

    def _check_playouts_end(self, memory: float) -> None:
        """Playouts that all run to the cap would take hours, and teach a search nothing."""
        trial = Match(self.game, ["random"] * self.game.players, rotate=False, max_rounds=None, memory=memory)
        if not trial.play(0, range(_TRIAL_GAMES), np.zeros(1, dtype=bool))[0][:, OVER].any():
            problem = f"mcts learns from random games, and none of {_TRIAL_GAMES} ended in {self.max_rounds:,} rounds"
            raise LudographError(f"{problem}; add an ending, use greedy, or give --max-rounds.")

    def _table(self, log: int) -> Lineup:
        position, leads = np.array(self.machine.opening, dtype=np.int64), np.zeros(self.max_rounds + 1, dtype=np.int64)
        moves = np.zeros(log + 1, dtype=np.int64)
        is_random = (self.players[:, 0] == RANDOM).all()
        return Lineup(
            position, self.players, is_random, self._rotate, self.book.ranked, leads, moves, self.watcher.new()
        )


def mind_for(game: Game, max_rounds: int, solution: Solution, iterations: int = 0, stop: Array | None = None) -> Mind:
    machine, moves = game.machine, game.rulebook.most_moves
    nodes = max(moves + 1, min((iterations + 1) * moves, _TREE_NODES)) if iterations else 0
    nodes = unseen_kernel.table_size(iterations) if game.rulebook.has_secrets else nodes
    return Mind(
        saved=np.empty(len(machine.opening), dtype=np.int64),
        real=np.empty(len(machine.opening), dtype=np.int64),
        foresight=foresight_for(machine),
        moves=np.empty(moves, dtype=np.int64),
        merits=np.empty((moves, 3)),
        tree=np.empty((nodes, agent_kernel.NODE_SIZE), dtype=np.int64),
        rewards=np.empty(nodes),
        path=np.empty((agent_kernel.DEEPEST, 2), dtype=np.int64),
        payoffs=np.zeros(game.players + 1),
        steps=np.zeros(1, dtype=np.int64),
        equals=np.zeros(1, dtype=np.int64),
        stop=np.zeros(1, dtype=bool) if stop is None else stop,
        last_turn=max_rounds * game.players,
        plays_for_score=plays_for_score(game.rulebook),
        keys=solution.keys,
        key=np.empty(solution.keys.keys.shape[1], dtype=np.int64),
        values=solution.values,
    )


def solution_for(game: Game, memory: float, report: Report) -> Solution:
    try:
        return best_play(game, memory, report)
    except NotExact as reason:
        raise LudographError(f"optimal cannot play, because {reason}; use mcts:256, or a smaller game.") from None


def move_values(position: Position, memory: float) -> dict[Move, float]:
    game = position.game
    game = game.seated(agents="optimal") if any(map(forbidden_to, game.agents)) else game
    match = Match(game, ["optimal"] * game.players, rotate=False, max_rounds=None, memory=memory)
    mind = match.mind()

    def merits(at: Position) -> dict[int, float]:
        count = compiled(game_kernel.weigh)(compiled_at(at), mind)
        return dict(zip(mind.moves[:count].tolist(), mind.merits[:count, 0].tolist(), strict=True))

    def after_chance(thrown: Position) -> float:
        """The solver lists no position between a throw and the choice of the player who threw."""
        if not (thrown.over or thrown.by_chance) and (thrown.seat, thrown.turns) == (position.seat, position.turns):
            return max(merits(thrown).values())
        return float(compiled(game_kernel.solved_value)(compiled_at(thrown), mind, position.seat))

    if position.by_chance:
        found = {move.code: after_chance(after(position, move.code)) for move in position.moves}
    else:
        found = merits(position)
    least, most = match.solution.scale
    return {move: least + (most - least) * found[move.code] for move in position.moves}
