"""The engine against things that share no code with it, on random games."""

from collections import Counter
from functools import cache
from random import Random

import mixed_games
import pytest
from engines import played_in_both, random_positions
from helpers import close, game_from, game_of, shared, value
from mixed_games import playable_game
from oracles import interpreter, meeting

import ludograph as lg
from ludograph.boards.board import Board, edges_of, new_edge
from ludograph.rules import rewrites
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.moves import PASS, choosing, chosen, list_moves, run
from ludograph.rules.engine.position import after, reading
from ludograph.rules.engine.state import POSITION, State
from ludograph.rules.language.terms import Values

MOST_MOVES = 5_000  # in three turns


@pytest.mark.usefixtures("quick_compiling")
@pytest.mark.parametrize("seed", range(150))
def test_the_chain_and_the_engine_give_one_answer(seed):
    """A counter that nothing uses sends a game to the engine, and must change nothing."""
    game = playable_game(mixed_games.track_game, 5000 + seed, alone=True)
    counted = game.edit("set counters.unused={}")
    assert game.walks_alone and not counted.walks_alone
    found, astray = where_after(counted, 3)
    assert astray < 0.01 and lg.analyze(game, after=3).position == pytest.approx(found, abs=astray + 1e-9)
    alone = lg.analyze(game)
    if not alone.long_run and value(alone, "win.any"):
        played = lg.analyze(counted, method="exact")
        assert value(played, "win.any") == close(value(alone, "win.any"), 1e-7)
        if not value(played, "stalled"):  # the chain calls such games endless, and gives them no length
            assert value(played) == close(value(alone), 1e-7)


def where_after(game, turns):
    """The chance of each square by following every position, and the chance that was too small to follow."""
    counted = State.at("moves_in_turn") - POSITION  # positions that differ only there are one
    numbers, positions = {}, []

    def number_of(position):
        number = numbers.setdefault((*position._cells[:counted], *position._cells[counted + 1 :]), len(positions))
        if number == len(positions):
            positions.append(position)
        return number

    @cache  # extra throws lead to the same positions again and again
    def following(number):
        position = positions[number]
        return [(number_of(after(position, move.code)), float(move.chance or 1)) for move in position.moves]

    going, arrived = {number_of(game.start()): 1.0}, Counter()
    for _ in range(MOST_MOVES):
        before, going = going, Counter()
        for number, chance in before.items():
            if positions[number].over or positions[number].turns == turns:
                arrived[number] += chance
            elif chance > 1e-6:
                for other, share in following(number):
                    going[other] += chance * share
    found = dict.fromkeys(map(str, game.board.nodes), 0.0)
    for number, chance in arrived.items():
        with reading(positions[number]) as now:
            found[str(game.narrator.pawns(now)[1][0])] += chance
    return found, abs(1 - sum(found.values()))


@pytest.mark.parametrize("seed", range(12))
def test_an_unused_counter_changes_no_game_of_pawns_that_meet(seed):
    game = playable_game(mixed_games.track_game, 6000 + seed)
    pair = (until_endless(random_positions(each, seed, 200)) for each in (game, game.edit("set counters.unused={}")))
    for first, second in zip(*pair, strict=True):
        assert (first.moves, first.winners) == (second.moves, second.winners)


@pytest.mark.parametrize("seed", range(40))
def test_generated_code_does_what_the_interpreter_does(seed):
    interpret(playable_game(mixed_games.map_game if seed % 2 else mixed_games.track_game, 7000 + seed), seed, 40)


@pytest.mark.parametrize("name", ["pandemic", "ticket-to-ride", "backgammon", "reversi"])
def test_it_does_so_in_large_games_too(name):
    interpret(shared(name), 0, 120)


def interpret(game, seed, most_moves):
    machine, compared = game.machine, 0
    written = set(game.rulebook.routines.rules)
    for position in until_endless(random_positions(game, seed, most_moves)):
        moves = [] if position.by_chance else [move.code for move in position.moves if move.code != PASS]
        for routine, move in rules_to_try(game, moves):
            if routine and routine.rule in written and machine.image.holds(routine):
                results = []
                for carry_out in (generated, interpreter.run):
                    with machine.at(position._cells) as s:
                        results.append((carry_out(machine, routine, s, position.seat, move), machine.position_in(s)))
                assert results[0] == results[1], routine.rule.place
                compared += 1
    assert compared or not written


def until_endless(positions):
    """A random file may send a pawn round in a circle."""
    try:
        yield from positions
    except lg.LudographError as error:
        assert "one turn has taken" in str(error)


def rules_to_try(game, moves):
    state, groups = game.rulebook.state, game.rulebook.routines.groups
    yield from ((action.moves, number) for number, action in enumerate(state.actions))
    yield from ((state.actions[move & PASS].do, move) for move in moves[:3])
    yield from ((routine, 0) for key in ("endings", "scores") for routine in groups.get((key,), ()))
    on_square = choosing(2, 0) | choosing(0, 1)
    yield from ((routine, on_square) for routine in groups.get(("board",), ()))


def generated(machine, routine, s, me, move):
    address = machine.image.address(routine)
    if not isinstance(routine.rule.body, Values):
        return run(s, address, me, move)
    first = s[machine.book.state.at("moves")]
    return [play.listed(s, at) for at in range(list_moves(s, address, me, move, first) - first)]


@pytest.mark.parametrize("seed", range(60))
def test_pawns_meet_as_the_manual_says(seed):
    pick, ways = Random(seed), [*mixed_games.MEETINGS, "undo"]
    own_meet = {square: pick.choice(ways) for square in pick.sample(range(9), 3)}
    slides = {foot: pick.choice([at for at in range(9) if at != foot]) for foot in pick.sample(range(1, 9), 2)}
    track = meeting.Track(9, ways[seed % 7], own_meet, slides, pick.choice([None, 1, 2]), pick.choice([None, 2]))
    limits = {key: getattr(track, key) for key in ("capacity", "barrier") if getattr(track, key)}
    game = game_of(
        board={"squares": 9, "slides": [*map(list, slides.items())]},
        squares={str(square): {"meet": meet} for square, meet in own_meet.items()},
        rules={"players": pick.choice([2, 3]), "pawns": pick.randint(1, 3), "roll": "d3", "meet": track.meet, **limits},
    )
    for position in random_positions(game, seed, 150):
        if not (position.by_chance or position.over):
            pawns, roll = (position.graph.graph[key] for key in ("pawns", "throw"))
            found = {
                at: meeting.after_move(track, pawns, position.seat, at, roll["roll"]) for at in pawns[position.seat]
            }
            moves = [move for move in position.moves if move.action == "move"]
            assert {move.chosen["pawn"][0]: position.play(move).graph.graph["pawns"] for move in moves} == {
                at: after for at, after in found.items() if after
            }


REWRITES = {
    "delete": ("bridge", "delete(bridge)"),
    "fray": ("lane in lanes", "delete(lane)"),
    "direct": ("crossing", "direct(bridge)"),
    "narrow": ("lane in lanes", "direct(lane.reverse)"),
    "add": ("a, b in pairs(sites) if len(bridges) < 9 and all(a[n] != b[n] for n in layers)", "add(b, a)"),
    "rope": ("a, b in pairs(slots) if len(bridges) < 9 and a.layer == b.layer", "add(a, b)"),
    "contract": ("crossing", "contract(bridge)"),
    "keep": ("crossing", "contract(bridge, keep_parallel=true)"),
    "fuse": ("lane in lanes", "contract(lane)"),
}


def rewriting(seed, names):
    game = playable_game(mixed_games.map_game, 8000 + seed)
    contents = game.document.contents
    bridges = [
        bridge | {"weight": "1/3"} if at == 2 else bridge for at, bridge in enumerate(contents["board"]["bridges"])
    ]
    actions = {name: dict(zip(("choose", "do"), REWRITES[name], strict=True)) for name in names}
    tables = {"board": contents["board"] | {"bridges": bridges}, "sites": contents["sites"], "actions": actions}
    return game_from('format = 1\nname = "Map"\nkind = "map"\n' + mixed_games.tomlkit.dumps(tables))


def rewritten(game, graph, move):
    """The board before a move, with the move made by rules/rewrites.py."""
    state = game.rulebook.state
    board = Board(dict(graph.nodes(data=True)), sorted(edges_of(graph), key=lambda edge: edge.attributes["bridge"]))
    slot = {(data["site"], data["layer"]): node for node, data in graph.nodes(data=True)}
    layers = range(game.atlas.layers)
    if move.action in ("add", "rope"):
        a, b = move.chosen.values()
        pairs = [(slot[a, layer], slot[b, layer]) for layer in layers] if move.action == "add" else [(a, b)]
        return rewrites.add(board, {}, [new_edge("bridge", *ends, owner=0) for ends in pairs])
    way, (source, target) = state.things[chosen(move.code, 0)], next(iter(move.chosen.values()))
    number, is_lane = getattr(way, "bridge", way).index - 1, hasattr(way, "layer")
    ends = [(source, target)] if is_lane else [(slot[source, layer], slot[target, layer]) for layer in layers]
    if move.action in ("contract", "keep", "fuse"):
        for pair in ends:
            board = Board(board.nodes, sorted(board.edges, key=lambda edge: edge.attributes["bridge"]))
            board = rewrites.contract(board, [pair], keep_parallel=move.action == "keep")
        return board
    ends = [pair[::-1] for pair in ends] if move.action == "narrow" else ends
    edges = [way for edge in board.edges for way in (edge, edge.flipped()) if way[:2] in ends]
    edges = [edge for edge in edges if edge.attributes["bridge"] == number]
    return (rewrites.delete_edges if move.action in ("delete", "fray") else rewrites.direct)(board, edges)


def shape(graph):
    """All but the stacks, of which a rewrite knows nothing, and the numbers of bridges."""

    def facts(data):
        return sorted((key, str(each)) for key, each in data.items() if key not in ("bridge", "height", "site"))

    nodes = {node: [pair for pair in facts(data) if pair[0] != "owner"] for node, data in graph.nodes(data=True)}
    return nodes, sorted((str(u), str(v), facts(data)) for u, v, data in graph.edges(data=True))


@pytest.mark.parametrize("seed", range(60))
def test_after_each_rewrite_the_graph_is_that_of_the_plain_rewrite(seed):
    # Once single lanes have merged, a site no longer has a slot of its own in each layer.
    names = ["rope", "fuse"] if seed % 2 else ["delete", "direct", "add", "contract", "keep"]
    game, rewrites_seen = rewriting(seed, ["fray", "narrow", *names]), 0
    for position in random_positions(game, seed, 12):
        graph = position.graph
        for move in Random(seed).sample(position.moves, min(8, len(position.moves))):
            if move.action != "pass":
                assert shape(position.play(move).graph) == shape(rewritten(game, graph, move).graph), move
                rewrites_seen += 1
    assert rewrites_seen > 8


@pytest.mark.parametrize("seed", range(30))
def test_bridges_are_listed_as_in_a_file_of_the_same_board(seed):
    game = rewriting(seed, ["delete", "fray", "direct", "narrow", "add", "contract"])
    for position in random_positions(game, seed, 10):
        graph, first_lanes = position.graph, {}
        for edge in sorted(edges_of(graph), key=lambda edge: graph.nodes[edge.source]["layer"]):
            first_lanes.setdefault(edge.attributes["bridge"], tuple(graph.nodes[end]["site"] for end in edge[:2]))
        listed = [move.chosen["bridge"] for move in position.moves if move.action == "delete"]
        assert position.over or listed == [first_lanes[number] for number in sorted(first_lanes)]


@pytest.mark.parametrize("seed", range(6))
def test_both_forms_agree_on_mixed_games(seed):
    game = playable_game(mixed_games.map_game if seed < 2 else mixed_games.track_game, 9000 + seed)
    assert len(list(played_in_both(game if seed < 2 else game.edit("set meet=undo"), seed, 200))) > 1
