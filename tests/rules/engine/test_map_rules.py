"""The vocabulary of map games."""

import tempfile
from collections import Counter
from pathlib import Path

import networkx as nx
import pytest
from engines import SAMPLE, Compiled, played_in_both
from helpers import close, standard_errors, value
from scipy.stats import chisquare

import ludograph as lg

pytestmark = pytest.mark.usefixtures("quick_compiling")

HEAD = 'format = 1\nname = "Map"\nkind = "map"\n'
SQUARE = "[board]\nbridges = [[0, 1], [1, 2], [2, 3], [3, 0]]\n"


def map_game(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "map.toml"
        path.write_text(HEAD + text, encoding="utf-8")
        return lg.load(path)


# Every word, in one game, so that it is compiled once.
EVERYTHING = '''
[parameters]
limit = 40
[board]
layers = 3
layer_names = ["low", "mid", "top"]
bridges = [
  { from = 0, to = 1, weight = 2, colour = "red" }, { from = 0, to = 1, colour = "blue" },
  [1, 2], [2, 3], [3, 0], [4, 5],
  { from = 0, to = 2, layers = ["mid", "top"], weight = 5 }, { from = 3, to = 4, directed = true, owner = 2 },
  [5, 1], [4, 2],
]
[sites]
0 = { gold = 3, owner = 1, height = 2 }
1 = { port = true }
2 = { gold = 1 }
3 = {}
4 = { owner = 3 }
5 = {}
[pieces]
supply = 2
[counters]
clock = { max = 5 }
camp = { of = "player", holds = "site", start = [0, 4, "nowhere"] }
mayor = { of = "site", holds = "player" }
moss = { of = "slot", min = -2, max = 2 }
wear = { of = "lane", start = 1 }
[phases.calm]
until = "clock == 5 or round == 5"
[phases.storm]
rounds = 2
next = "calm"
[actions.delete]
choose = "bridge"
do = "delete(bridge); clock += 1"
[actions.fray]
choose = "lane in lanes if lane.wear < 3"
do = "lane.wear += 1; delete(lane.reverse)"
[actions.direct]
choose = "crossing"
do = "direct(bridge)"
[actions.narrow]
choose = "bridge in crossings for layer in layers if bridge[layer].standing"
do = "direct(bridge[layer]); claim(bridge[layer], me.next)"
[actions.claim]
choose = "bridge"
when = 'bridge.owner != me and bridge.colour != "red"'
do = "claim(bridge); bridge.source.mayor = me"
[actions.add]
choose = "a, b in pairs(sites)"
when = "len(bridges) < 12 and any(slot != nowhere and b[slot.layer] not in (slot, a[9]) for slot in a)"
do = "new = add(a, b); claim(new); direct(new[0]); again()"
[actions.rope]
choose = "a, b in pairs(slot for slot in slots if slot.layer == 1)"
when = "len(bridges) < 12"
do = "add(a, b)"
[actions.contract]
phase = "storm"
choose = "crossing"
when = "len(sites) > 2"
do = "contract(bridge, keep_parallel=turns % 3 == 0); clock = 0"
[actions.fuse]
seats = [1, 3]
choose = "lane in lanes"
do = "contract(lane)"
[actions.place]
choose = "slot"
when = "slot.owner in (me, nobody) and me.supply[slot.layer] > 0"
dice = { 1 = 1, 2 = 3 }
do = """
place(slot)
slot.moss += [0, -3, 1][roll]
if roll == 2:
    again("walk")
"""
[actions.walk]
follow_up = true
choose = "lane in lanes if lane.open and lane.source.owner == me and lane.target.owner in (me, nobody)"
do = "move(lane.source, lane.target); me.camp = lane.target.site"
[actions.lift]
choose = "slot in slots if not slot.empty for how in range(3)"
do = """
if how == 0:
    remove(slot)
elif how == 1:
    clear(slot)
else:
    discard(slot)
"""
[endings.time]
when = "round > limit // 3"
[rules]
players = 3
score = """
sum(site.gold * site.degree + site.port + len(site.neighbours) for site in sites if site.mayor in (me, nobody))
+ sum(lane.weight + lane.wear for lane in lanes if lane.owner != me) + me.aside - me.supply
+ sum(abs(slot.moss) * slot.height for slot in slots) + distance(me.camp, site(5), step.weight < 5)
"""
tie_break = ["min(slot.height for slot in me.camp)", "span(len(reach(site)) for site in sites)"]
standing = "first((p.seat for p in me.rivals if connected(p.camp, me.camp)), default=-1) + max(1, len(me.camp.exits))"
'''


@pytest.mark.parametrize("edits", [[], ["contract bridge 1 2 where layer == 0", "subdivide bridge 2 3", "add site 9"]])
@pytest.mark.optimised
def test_both_forms_agree_on_every_word(edits):
    game, used = map_game(EVERYTHING).edit(*edits), Counter()
    for seed in range(12):
        used.update(position.last.action for position in played_in_both(game, seed, standings_every=1) if position.last)
    assert set(game.file.actions) <= set(used)


def arcs(graph):
    return sorted((str(u), str(v), data.get("weight", 1)) for u, v, data in graph.edges(data=True))


@pytest.mark.parametrize(
    ("do", "edit"),
    [
        ("delete(bridge)", "delete bridge 2 3"),
        ("delete(bridge[1])", "delete bridge 2 3 where layer == 1"),
        ("direct(bridge)", "direct bridge 2 3"),
        ("add(site(1), site(3))", "add bridge 1 3"),
        ("add(site(1)[2], site(3)[2])", "add bridge 1 3 where layer == 2"),
        ("contract(bridge)", "contract bridge 2 3"),
        ("contract(bridge[2])", "contract bridge 2 3 where layer == 2"),
        ("contract(bridge, keep_parallel=true)", "contract bridge 2 3 parallel=keep"),
    ],
)
def test_a_rewrite_in_play_is_the_edit_of_that_name(do, edit):
    game = map_game(EVERYTHING).edit(f'set actions.direct.do="{do}"')
    played, edited = game.start().play("direct 2 -> 3").graph, game.edit(edit).board.graph
    assert set(played) == set(edited)
    assert arcs(played) == arcs(edited) != arcs(game.board.graph)


def test_graph_tests_agree_with_networkx():
    graph = nx.gnm_random_graph(12, 14, seed=3)
    board = f"[board]\nsites = 12\nbridges = {[list(edge) for edge in graph.edges]}\n[actions.wait]\n[rules]\n"
    lengths = nx.single_source_shortest_path_length(graph, 0)
    for rule, expected in {
        "sum(distance(site(0), other) for other in sites)": sum(lengths.get(node, -1) for node in graph),
        "sum(connected(a, b) for a, b in pairs(sites))": sum(
            len(c) * (len(c) - 1) // 2 for c in nx.connected_components(graph)
        ),
        "sum(site.degree * site.degree for site in sites)": sum(degree**2 for _, degree in graph.degree),
    }.items():
        assert map_game(f'{board}score = "{rule}"').start().scores[1] == expected


def test_random_moves_are_even():
    game = map_game(EVERYTHING)
    compiled = Compiled(game)
    moves = compiled.moves()
    drawn = Counter(compiled.ask(SAMPLE) for _ in range(200 * len(moves)))
    assert set(drawn) == set(moves)
    assert chisquare(list(drawn.values())).pvalue > 0.001


def test_a_new_map_or_number_needs_no_new_code():
    game = lg.load("shangri-la")
    edits = ["delete bridge 0 1", "set guilds=3", "set tiles=4", 'set endings.bridges-gone.when="len(bridges) <= 5"']
    compiled = functions_of(game)
    for each in [*map(game.edit, edits), game.seated(3)]:
        assert functions_of(each) == compiled
    assert len(functions_of(game.edit('set actions.journey.then="direct(bridge)"')) - compiled) == 1


def functions_of(game):
    """The addresses of its compiled rules."""
    routines = (routine for group in game.rulebook.routines.groups.values() for routine in group)
    return {game.machine.compiled[game.machine.image.address(routine)] for routine in routines}


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ('when = "site.emty"', "8: unknown attribute of a site in 'site.emty': 'emty'. Did you mean 'empty'?"),
        ('when = "site.height"', "8: 'site.height' is a number, but a condition is needed here; compare it"),
        ('when = "site.owner == 1"', "8: 'site.owner == 1' compares a player with a number"),
        ('when = "place(site)"', "8: 'place(site)' changes the game, so it must stand on a line of its own"),
        ('when = "roll > 3"', "8: unknown name in 'roll > 3': 'roll'."),
        ('when = "site[site.height / 2].empty"', "is a fraction, but a number is needed here; play counts in whole"),
        ('do = """\nplace(site)\nif site.empty:\n    plase(site)\n"""', "11: unknown function in"),
        ('do = """\nplace(site)\nif site.empty\n    pass\n"""', "10: cannot read 'if site.empty'"),
        ('do = "delete(site)"', "is given (a site); its forms are delete(a bridge) and delete(a lane)."),
        ('do = "site.height = 2"', "'site.height' cannot be set; declare what changes under [counters]."),
        ('do = "site = site"', "'site' is given, and cannot be set"),
        ('do = "site.empty"', "changes nothing"),
        ("do = 'again(\"jump\")'", "unknown action 'jump'."),
        ('do = "place(site(7))"', "'site(7)' is not on the board; sites run from 0 to 3."),
        ('phase = "late"', "unknown phase 'late'."),
        ('do = "import os"', "is syntax that rules lack"),
        ('do = "for n in range(3): continue"', "is syntax that rules lack"),
        ("do = 'open(\"x\")'", "unknown function"),
        ('when = "site.__class__ == site"', "unknown attribute of a site"),
        ('when = "(lambda: true)()"', "is syntax that rules lack"),
        ('when = "f(1)"\n[define]\n"f(n)" = "f(n + 1)"', "10: 'f(n + 1)' uses itself, which could go on for ever"),
        (f'when = "any(true {"for n in range(999) " * 4})"', "steps; use fewer loops inside each other"),
        (f'when = "{"not " * 80}true"', "makes the rules too deep or too long"),
    ],
)
def test_a_bad_rule_is_reported_with_its_line_before_play(rule, message):
    with pytest.raises(lg.LudographError, match=r"map\.toml:") as error:
        map_game(f'{SQUARE}[actions.go]\nchoose = "site"\n{rule}\n')
    assert message in str(error.value)


def test_definitions_cannot_blow_up():
    doubling = "\n".join(f'd{n} = "d{n + 1} + d{n + 1}"' for n in range(22))
    with pytest.raises(lg.LudographError, match="too deep or too long"):
        map_game(f'{SQUARE}[define]\n{doubling}\nd22 = 1\n[actions.go]\nwhen = "d0 > 0"\n')


FAULTS = '''
[parameters]
fault = 0
[pieces]
supply = 1
[actions.go]
do = """
if fault == 1:
    place(site(0)); place(site(1))
if fault == 2:
    place(site(0))
if fault == 3:
    remove(site(0))
if fault == 4:
    n = 1 // turns
if fault == 5:
    place(nowhere)
if fault == 6:
    again()
"""
'''


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (1, "map.toml:14: in play, 'place(site(1))' cannot be done: the supply is empty"),
        (2, "map.toml:16: in play, 'place(site(0))' cannot be done: another player's piece is in the way"),
        (3, "map.toml:18: in play, 'remove(site(0))' cannot be done: there is no piece to take"),
        (4, "map.toml:20: in play, '1 // turns' cannot be done: it divides by zero"),
        (5, "map.toml:22: in play, 'place(nowhere)' cannot be done: it changes nobody or nowhere"),
        (6, "one turn has taken 10,000 moves"),
    ],
)
def test_both_forms_stop_at_what_cannot_be_done(fault, message):
    game = map_game(SQUARE + FAULTS).edit(f"set fault={fault}")
    with pytest.raises(lg.LudographError) as compiled:
        lg.simulate(game, games=1)
    with pytest.raises(lg.LudographError) as reference:
        position = game.start()
        while True:
            position = position.play("go")
    assert message in str(compiled.value) == str(reference.value)


def test_a_game_that_never_ends_is_a_result():
    game = map_game(SQUARE + "[actions.wait]\n")
    assert (value(lg.simulate(game, games=10), "capped"), value(lg.analyze(game), "endless")) == (1, 1)
    assert "did not end" in " ".join(lg.check(game).warnings)


# Each turn, take 1 or 2 from the heap; who takes the last wins. Or roll for points until the heap is gone.
HEAP = """
[parameters]
size = 6
lucky = false
[board]
sites = 1
[counters]
heap = { start = "size" }
points = { of = "player" }
[actions.take]
choose = "n in (1, 2) if n <= heap and not lucky"
do = "heap -= n"
wins = "heap == 0"
[actions.roll]
when = "lucky"
dice = "d2"
do = "heap -= 1; me.points += roll"
[endings.gone]
when = "heap == 0"
[rules]
score = "me.points"
"""


def test_best_play_knows_the_losing_heaps():
    wins = [
        value(lg.analyze(map_game(HEAP).edit(f"set size={size}"), agents="optimal"), "win.1") for size in range(1, 8)
    ]
    assert wins == close([int(size % 3 != 0) for size in range(1, 8)])
    assert {str(move): v for move, v in lg.move_values(map_game(HEAP).start().play("take 1")).items()} == {
        "take 1": 0,
        "take 2": 1,
    }


def test_metrics_of_a_game_that_can_be_worked_out_by_hand():
    """Each of two players rolls a d2 twice. A lead of 1 after the first round can be tied, but not overturned."""
    game = map_game(HEAP).edit("set lucky=true size=4")
    expected = {
        "score.total": 6,
        "score.margin": 3 / 4,
        "win.shared": 3 / 8,
        "win.1": 1 / 2,
        "turns.mean": 4,
        "length.mean": 2,
    }
    exact, played = lg.analyze(game), lg.simulate(game, games=20_000)
    assert {name: value(exact, name) for name in expected} == close(expected)
    expected |= {"lead.changes": 0, "lead.comebacks": 0, "legal_moves.mean": 1, "actions.roll": 4, "actions.take": 0}
    assert [name for name, truth in expected.items() if standard_errors(played.metrics[name], truth) > 4] == []
    # With three rolls each, the lead changes only if one player wins the first and the other both the rest.
    longer = lg.simulate(game.edit("set size=6"), games=1024)
    assert standard_errors(longer.metrics["lead.changes"], 2 / 4**3) < 4
    assert standard_errors(longer.metrics["lead.comebacks"], (2 / 4**3) / (1 - 20 / 64)) < 4


def test_a_python_agent_and_metric():
    def leaves_a_multiple_of_three(position, random):
        heap = position.graph.graph["counters"]["heap"]
        return f"take {heap % 3}" if heap % 3 else random.choice(position.moves)

    options = {
        "agents": [leaves_a_multiple_of_three, "mcts:50"],
        "games": 40,
        "metrics": {"turns": lambda end: end.turns},
    }
    result = lg.simulate(map_game(HEAP).edit("set size=7"), **options)
    assert (value(result, "agents.leaves_a_multiple_of_three.win"), value(result, "own.turns")) == (1, 5)
    with pytest.raises(lg.LudographError, match="gave 'take 9', which is no legal move; return one of"):
        lg.simulate(map_game(HEAP), agents=lambda position: "take 9", games=1)


@pytest.mark.optimised
def test_a_seed_repeats_for_any_number_of_workers():
    options = {"agents": "mcts:8,greedy,random", "rotate": True, "games": 100}
    runs = [
        lg.simulate(map_game(EVERYTHING), seed=seed, workers=n, **options).to_dict()
        for seed, n in ((7, 1), (7, 3), (8, 3))
    ]
    assert runs[0] == runs[1]
    assert runs[1]["metrics"] != runs[2]["metrics"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"agents": "mtcs"}, "unknown agent 'mtcs'"),
        ({"agents": "mcts:0"}, "give mcts from 1 to 1,000,000 iterations"),
        ({"agents": "optimal"}, "there is no best play for 4 rivals"),
        ({"agents": "optimal", "players": 2, "memory": 0.01}, "optimal cannot play, because the game has more than"),
        ({"players": 5}, "the game is for 2 to 4 players, not 5"),
    ],
)
def test_bad_seating_is_explained(options, message):
    with pytest.raises(lg.LudographError, match=message):
        lg.simulate("shangri-la", **options)


def test_a_position_never_changes():
    start = lg.load("shannon").start()
    after = start.play("short s -> a")
    assert (len(start.graph), len(after.graph), start.seat, after.seat) == (4, 3, 1, 2)
    with pytest.raises(lg.LudographError, match="unknown move 'short s -> a'"):
        after.play("short s -> a")


def test_waiting_for_a_later_round_is_not_stalling():
    game = map_game(SQUARE + '[actions.place]\nchoose = "site"\nwhen = "round > 3 and site.empty"\ndo = "place(site)"')
    last = list(played_in_both(game, seed=0))[-1]
    assert (last.ending, last.turns) == ("stalled", 6 + 4 + 2)


def test_parallel_bridges_and_own_passes_are_told_apart():
    game = map_game(
        '[board]\nbridges = [[0, 1], [1, 0]]\n[actions.pass]\nchoose = "bridge"\ndo = "delete(bridge)"',
    )
    assert list(map(str, game.start().moves)) == ["pass 0 -> 1", "pass 0 -> 1 #2"]
    assert value(lg.simulate(game, games=8), "actions.pass") == 2 + 2


def test_an_added_bridge_keeps_to_its_layers():
    game = map_game(SQUARE + "layers = 3\n[actions.wait]")
    added = game.edit("add bridge 0 2 layers=[1]").board.graph
    assert [added.has_edge(*ends) for ends in ((0, 2), ("0:1", "2:1"), ("0:2", "2:2"))] == [False, True, False]
    for edit in ("set bridge 0 1 layers=[1]", "set site 1 layer=none"):
        with pytest.raises(lg.LudographError, match="layers"):
            game.edit(edit)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[parameters]\nround = 2\n[actions.a]\nwhen = "round > 1"', "is both a parameter and a counter or word"),
        ('[actions.a]\nchoose = "n in [(1,), (2,)]"', "is a list of one value"),
    ],
)
def test_misleading_rules_are_refused(text, message):
    with pytest.raises(lg.LudographError, match=message):
        map_game(SQUARE + text)


def test_check_sees_a_move_that_is_listed_twice():
    game = map_game(SQUARE + '[actions.a]\nchoose = "n in [1, 1, 2]"\n[endings.end]\nwhen = true\nwinners = true')
    assert "The move a 1 is offered twice" in lg.check(game).warnings[0]


def test_slips_in_attributes_are_pointed_out():
    bridges = ", ".join(f'{{ from = {at}, to = {at + 1}, cost = 2, line = "red" }}' for at in range(3))
    action = """[actions.a]\nchoose = "bridge"\nwhen = 'bridge.cost > 9 and bridge.line != "Red"'"""
    game = map_game(f"[board]\nbridges = [{bridges}]\n{action}")
    assert lg.analyze(game.edit("add bridge 0 3")).warnings == (
        "Most bridges have a cost, but for the bridge 0 -- 3 it counts as 0.",
        "The rules look for 'Red', which no site or bridge has.",
    )
    with pytest.raises(lg.LudographError, match="Did you mean 'cost'"):
        game.edit("set bridge 0 1 Cost=1")
