"""Input past a limit is refused before memory is spent on it."""

import json
import sys
import tracemalloc

import pytest
from helpers import HEAD, game_from

import ludograph as lg
from ludograph.boards.support import limits
from ludograph.design.studies import plan
from ludograph.design.views.prose import definitions
from ludograph.design.views.rules_sheet.sheet import rules_sheet
from ludograph.rules.track import unfolding

RACE = HEAD + "[board]\nsquares = 30\n"
MAP = HEAD.replace("track", "map")
TOO_MUCH = {
    "squares": (HEAD + "[board]\nsquares = 10000000000", "the limit is 1,999,999"),
    "dice": (RACE + '[rules]\nroll = "999999d999999"', "the limit is 100"),
    "power": (HEAD + '[board]\nsquares = "9**9**9"', "too large"),
    "brackets": (RACE + "slides = " + "[" * 100_000 + "]" * 100_000, "nested too deeply"),
    "lists": (RACE + "slides = " + "[" * 100 + "]" * 100, "race.toml:6: lists or tables are nested more than 30"),
    "dotted key": (RACE + "[squares]\n1" + ".a" * 100_000 + " = 1", "nested too deeply"),
    "header": (RACE + "[a" + ".a" * 100_000 + "]", "nested too deeply"),
    "digits": (RACE + f"slides = [[1, 0x{'f' * 50_000}]]", "more than 1,000 bits"),
    "deck": (RACE + "[decks.luck.cards]\na = { count = 99999999999 }", "10000"),
    "paths": (HEAD + "[board]\npaths = [" + '["0..1999999"],' * 50 + "]", "squares in all paths"),
    "layers": (HEAD + "[board]\nsquares = 1000000\n[rules]\nagain = 6\nagain_limit = 100", "again_limit needs"),
    "edits": ("edits = [" + '"set finish=pass",' * 1001 + "]\n" + RACE, "1,001 edits are too many"),
    "edit key": (f'edits = ["set square 1 a{".a" * 2000}=1"]\n' + RACE, "parts in one key"),
    "grid": (MAP + "[board]\ngrid = [400000, 400000]\n[actions.a]", "the limit is 50,000"),
    "spares": (
        MAP + '[board]\nsites = 2\nlayers = 64\nspare_bridges = 500000\n[actions.a]\ndo = "add(site(0), site(1))"',
        "spare bridges in all layers",
    ),
}
TRACK_FORKS = f"[board]\nsquares = 70\ntrack = {[[n, n + 2] for n in range(68)]}\n"
DECK = "[decks.d.cards]\nx = { count = 20 }\n"
HAND = '[zones]\nhand = { of = "player" }\n'
COUNTER = "[counters]\nc = {}\n"
DEAL = "deal(d, me.hand)"


def lines(template, count, between="\n"):
    """Each has its number in place of #."""
    return between.join(template.replace("#", str(number)) for number in range(count)) + "\n" * (between == "\n")


def doing(rule, tables=""):
    """The rule is at line 5, and the tables start at line 6."""
    return f"{MAP}[actions.a]\ndo = {json.dumps(rule)}\n{tables}"


def sites(count):
    return f"[board]\nsites = {count}\n"


def chained(template, count):
    """Definitions, each of which uses the one before it in place of #."""
    return "".join(f'"d{n + 1}()" = "{template.replace("#", f"d{n}()")}"\n' for n in range(count))


# For each size: the game, a size just past the limit, one far past it, and the refusal.
SIZES = {
    "copies": (lambda n: doing(DEAL, f"{HAND}[decks.d.cards]\nx.count = {n}"), 10_001, 10**12, "equal to 10000"),
    "different cards": (lambda n: doing(DEAL, HAND + "[decks.d.cards]\n" + lines("c# = {}", n)), 4_001, None, "4,000"),
    "a card for each bridge": (
        lambda n: doing(DEAL, f'{HAND}[board]\ngrid = [{n}, 46]\n[decks.d]\neach = "bridge"'),
        45,
        None,
        "different cards are too many; the limit is 4,000",
    ),
    "a card for each site": (
        lambda n: doing(DEAL, DECK + HAND + sites(1000) + lines('[decks.d#]\neach = "site"', n)),
        5,
        500,
        "different cards are too many; the limit is 4,000",
    ),
    "decks": (lambda n: doing(DEAL, DECK + HAND + lines("[decks.d#]", n)), 1_000, None, "1,001 decks are too many"),
    "zones": (lambda n: doing(DEAL, DECK + HAND + lines("z# = {}", n)), 1_000, None, "1,001 zones are too many"),
    "zones of sites": (
        lambda n: doing(DEAL, sites(1000) + DECK + HAND + lines('z# = { of = "site", holds = [] }', n)),
        100,
        900,
        "has its own, are too many; the limit is 100,000",
    ),
    "cards in zones": (
        lambda n: doing(DEAL, f'{sites(n)}{HAND}z.of = "site"\n[decks.d.cards]\n' + lines("c# = {}", 1000)),
        196,
        2000,
        "cards that zones may hold, added up over all zones, are too many; the limit is 200,000",
    ),
    "copies in zones": (
        lambda n: doing(DEAL, f'{sites(n)}{HAND}z.of = "site"\n[decks.d.cards]\nx.count = 10000'),
        46,
        2000,
        "copies of cards that zones may hold, .* the limit is 500,000",
    ),
    "zones times cards": (
        lambda n: doing(
            DEAL,
            f'{sites(1000)}{DECK}[decks.e]\neach = "site"\n{HAND}' + lines('z# = { of = "site", holds = "d" }', n),
        ),
        5,
        20,
        "zones times different cards are too many; the limit is 5,000,000",
    ),
    "counters": (lambda n: doing("pass", "[counters]\n" + lines("c# = {}", n)), 61, 1000, "counters are too many"),
    "kinds of a counter": (lambda n: doing("pass", f"[counters]\nc.by = {n}"), 61, 10**30, "list 2 to 60"),
    "counters of all kinds": (lambda n: doing("pass", "[counters]\n" + lines("c#.by = 60", n)), 4, 60, "is 180"),
    "counters of sites": (
        lambda n: doing("pass", f"{sites(n)}[counters]\n" + lines('c# = { of = "site", by = 60 }', 3)),
        2778,
        None,
        "counters of all .* the limit is 500,000",
    ),
    "actions": (lambda n: doing("pass", lines("[actions.a#]", n)), 60, 1000, "actions are too many; the limit is 60"),
    "phases": (lambda n: doing("pass", lines("[phases.p#]", n)), 61, 1000, "phases are too many; the limit is 60"),
    "metrics": (lambda n: doing("pass", "[metrics]\n" + lines('m# = "1"', n)), 61, 1000, "metrics are too many"),
    "strategies": (lambda n: doing("pass", lines("[strategies.s#]", n)), 61, 1000, "strategies are too many"),
    "preferences": (lambda n: doing("pass", f"[strategies.s]\nprefer = {['a'] * n}"), 1_001, None, "1,001 preferences"),
    "questions": (lambda n: doing(lines("q# = me.agrees('q#')", n)), 60, 80, "61 actions and questions are too many"),
    "pauses": (
        lambda n: doing("c = sum(throw('100d6'))\n" * (n // 100) + "c = throw('d6')\n" * (n % 100), COUNTER),
        201,
        1000,
        "in one rule are too many; the limit is 200",
    ),
    "faces": (lambda n: doing("pass", "[dice]\n" + lines('x# = "d100"', n)), 201, None, "the limit is 20,000"),
    "dice in a throw": (lambda n: doing(f"c = sum(throw('{n}d6'))", COUNTER), 101, 999_999, "dice are too many"),
    "players": (lambda n: doing("pass", f"[rules]\nplayers = {n}"), 61, 10**9, "equal to 60"),
    "layers": (lambda n: doing("pass", f"{sites(2)}layers = {n}"), 65, 10**9, "equal to 64"),
    "sites": (lambda n: doing("pass", sites(n)), 50_001, 10**12, "the limit is 50,000"),
    "characters": (lambda n: doing("c=1;" * n, COUNTER), 501, 60_000, "characters in one rule are too many"),
    "loops": (lambda n: doing(f"c = sum(1 {lines('for i# in players', n, ' ')})", COUNTER), 7, 80, "too many loops"),
    "steps": (lambda n: doing(f"c = sum(1 {lines('for i# in range(1000)', n, ' ')})", COUNTER), 3, 6, "could take"),
    "moves": (
        lambda n: doing("pass", f'choose = "i in range({n}) for j in range({n}) for k in range({n})"'),
        171,
        1000,
        "could list [0-9,]+ moves",
    ),
    "definitions in each other": (
        lambda n: doing(f"d{n}()", '[define]\n"d0()" = "pass"\n' + chained("#", n)),
        51,
        1000,
        "too deep or too long",
    ),
    "forks": (lambda n: f"{HEAD}{TRACK_FORKS}[rules]\npawns = 2\nroll = [{n}]", 24, 60, "steps in all moves"),
    "forks to choose": (
        lambda n: f'{HEAD}{TRACK_FORKS}[rules]\nforks = "choose"\nroll = "d{n}"',
        12,
        60,
        "(ways for one move|steps in all moves) are too many",
    ),
    "kinds of piece": (lambda n: doing("pass", f"{sites(2)}[pieces.supply]\n" + lines("k# = 1", n)), 61, 1000, "is 60"),
    "categories": (
        lambda n: HEAD.replace("track", "knowledge") + "[cards]\n" + lines("c#x = 2", n),
        13,
        5000,
        "categories are too many; the limit is 12",
    ),
}


@pytest.fixture(scope="module", autouse=True)
def _imported():
    """Imports would count as memory."""
    lg.load("coin-slide"), lg.load("shannon")


def refusal(text, message, ask=lambda game: None):
    tracemalloc.start()
    try:
        with pytest.raises(lg.LudographError, match=message):
            ask(game_from(text))
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("case", TOO_MUCH)
def test_refused_early(case):
    refusal(*TOO_MUCH[case])


@pytest.mark.parametrize("case", SIZES)
def test_just_past_a_limit_and_far_past_it(case):
    write, just_past, far_past, message = SIZES[case]
    with pytest.raises(lg.LudographError, match=rf"race\.toml:\d+: .*{message}"):
        game_from(write(just_past)).start()
    if far_past:  # a size that takes a line for each thing costs only what reading those lines does
        refusal(write(far_past), message, lg.Game.start)


@pytest.mark.parametrize("case", ["zones", "strategies", "preferences", "pauses", "questions", "actions"])
def test_a_game_at_the_limit_starts(case):
    write, just_past, *_ = SIZES[case]
    assert game_from(write(just_past - 1)).start().moves


@pytest.mark.parametrize(
    ("rule", "tables", "message"),
    [
        (
            "play(draw(d))",
            '[decks.d]\nput_back = true\ncards.x.do = "play(draw(d)); c += 1"',
            "more than 32 steps wait",
        ),
        ("me.takes('a'); c += 1", "", "more than 32 steps wait"),
        ("while true: c += 1", "", "come round 100,000 times in one turn"),
        ("c = sum(range(1000000000))", "", "its range has more than 1,000 numbers"),
        ("deal(d, me.hand, 1000000000)", DECK + HAND, "more than 1,000 numbers"),
        ("pick = me.chooses([4001])", "", "only numbers from -4,000 to 4,000"),
        ("c = (c + 40000) * (c + 40000)", "", "a number beyond 1,000,000,000"),
    ],
)
def test_limits_that_only_play_can_pass(rule, tables, message):
    position = game_from(doing(rule, COUNTER + tables)).start()
    with pytest.raises(lg.LudographError, match=message):
        for _ in range(100):
            position = position.play(position.moves[0])


@pytest.mark.parametrize("start", [MAP, HEAD + "board.squares = 9\n"])
def test_a_card_cannot_ask_whether_it_is_playable(start):
    text = f'{start}actions.a.do = "play(draw(d))"\ndecks.d.cards.x.when = "playable(this)"'
    refusal(text, r"race.toml:[56]: a card's when cannot use playable, .* put the condition under \[define\]")


def test_definitions_that_only_call_each_other_count_as_terms(monkeypatch):
    monkeypatch.setattr(limits, "RULE_TERMS", 500)
    refusal(doing("d20()", '[define]\n"d0()" = "pass"\n' + chained("#; #", 20)), "too deep or too long")


def test_definitions_that_use_each_other_twice_are_put_into_words_once(monkeypatch):
    game = game_from(doing("c = d10()", f'{COUNTER}[define]\n"d0()" = "c"\n' + chained("# + #", 10)))
    real, calls = definitions._free_names, []
    monkeypatch.setattr(definitions, "_free_names", lambda *given: calls.append(given) or real(*given))
    rules_sheet(game)
    assert 10 < len(calls) < 2**10


def test_a_study_of_too_many_comparisons_makes_none(tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "Comparer", None)
    factors = '[factors]\nplayers = "1:32"\nseconds_per_turn = "1:32"'
    (tmp_path / "study.toml").write_text(f'format = 1\ngame = "coin-slide"\nchanges.a = "set roll=d2"\n{factors}')
    with pytest.raises(lg.LudographError, match="1,024 comparisons are too many; the limit is 1,000"):
        lg.study(tmp_path / "study.toml")


def test_a_board_too_large_to_draw_is_not_analysed(tmp_path, monkeypatch):
    monkeypatch.setattr(sys.modules["ludograph.design.plot"], "analyze", None)
    with pytest.raises(lg.LudographError, match="5,001 squares to draw are too many; the limit is 5,000"):
        lg.view(game_from(HEAD + "[board]\nsquares = 5000"), tmp_path / "board.svg")


def test_lost_turns_count_towards_the_limit_of_squares(monkeypatch):
    monkeypatch.setattr(unfolding, "_Insertions", None)  # so that none of them can have been made
    card = "[rules]\nroll = 'd'\n[decks.d.cards]\na = { move = 1, lose_turns = 100 }"
    with pytest.raises(lg.LudographError, match=r"race.toml:4: 2,020,001 places .* fewer lost turns"):
        game_from(f"{HEAD}[board]\nsquares = 20000\n{card}")


def test_too_many_rows_for_a_study():
    with pytest.raises(lg.LudographError, match="too many"):
        lg.sweep("ludo-solo", "p1=0:1:0.0000000001")
