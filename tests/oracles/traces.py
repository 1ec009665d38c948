"""Seeded games as the first release played them, seen through the public API alone.

`python tests/oracles/traces.py`, with that release installed and tests/ on the path, writes the file again.
"""

import json
import lzma
import zlib
from functools import cache
from random import Random

import mixed_games
from helpers import ROOT, built_in, game_from, shared, with_variants

import ludograph as lg

FILE = ROOT / "tests" / "data" / "traces" / "release-1.json.xz"
EXAMPLES = ["examples/canals.toml", "examples/high-tide.toml", "examples/lantern-fair.toml"]
FIGURES = ("turns.mean", "win.1", "legal_moves.mean", "stalled", "lead.changes")
LISTED = 12  # a longer list of moves is kept as its length and checksum
_JSON = json.JSONEncoder(default=str, sort_keys=True, check_circular=False)


@cache
def recorded():
    return json.loads(lzma.decompress(FILE.read_bytes()))


def game_of(name, trace):
    if "text" in trace:
        return game_from(trace["text"])
    game = shared(ROOT / name if name.startswith("examples/") else name)
    return game.seated(max(game.players, 2))


def checksum(thing):
    return zlib.crc32(_JSON.encode(thing).encode())


def seen(position, *, graph):
    """All that a user can learn of a position."""
    moves = [f"{move} @{move.chance}" if move.chance else str(move) for move in position.moves]
    found = {"seat": position.seat, "turns": position.turns}
    found["moves"] = moves if len(moves) <= LISTED else [len(moves), checksum(moves)]
    found["chosen"] = checksum([dict(move.chosen) for move in position.moves])
    if position.over:
        found |= {"ending": position.ending, "winners": list(position.winners)}
    if graph or position.over:
        board = position.graph
        found |= {"scores": [*position.scores.values()], "standings": [*position.standings.values()]}
        found["nodes"] = checksum(sorted(map(checksum, board.nodes(data=True))))
        found["edges"] = checksum(sorted(map(checksum, board.edges(data=True))))
        found["graph"] = checksum(board.graph)
    return found


def steps(game, seed, most, graph_every):
    """Each position of a seeded game, or the error that stops it."""
    random, position = Random(seed), game.start()
    try:
        for number in range(most):
            yield seen(position, graph=number % graph_every == 0)
            if position.over:
                return
            position = position.play(*random.choices(position.moves, [move.chance or 1 for move in position.moves]))
    except lg.LudographError as error:
        yield {"error": error.message}


def simulated(game, agent):
    try:
        metrics = lg.simulate(game, agents=agent, games=64, max_rounds=60, seed=3).metrics
    except lg.LudographError as error:
        return error.message
    return {name: metrics[name].value for name in FIGURES if name in metrics}


def record():
    names = [*with_variants([*built_in("track"), *built_in("map")]), *with_variants(EXAMPLES)]
    traces = {name: {"seeds": 2, "most": 400, "graph_every": 20} for name in names}
    small = {"seeds": 3, "most": 120, "graph_every": 1}
    for seed in range(30):
        traces[f"lone {seed}"] = {"text": mixed_games.playable(mixed_games.track_game, seed, alone=True), **small}
    for seed in range(110):
        traces[f"track {seed}"] = {"text": mixed_games.playable(mixed_games.track_game, 1000 + seed), **small}
    for seed in range(70):
        traces[f"map {seed}"] = {"text": mixed_games.playable(mixed_games.map_game, seed), **small}
    for name, trace in traces.items():
        game = game_of(name, trace)
        trace["games"] = [[*steps(game, seed, trace["most"], trace["graph_every"])] for seed in range(trace["seeds"])]
        trace["simulated"] = {agent: simulated(game, agent) for agent in ("random", "greedy", "mcts:4")}
        print(name, [len(each) for each in trace["games"]], trace["simulated"]["random"], flush=True)
    FILE.write_bytes(lzma.compress(json.dumps(traces, separators=(",", ":")).encode()))


if __name__ == "__main__":
    record()
