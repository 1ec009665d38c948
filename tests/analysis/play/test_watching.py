"""The tallies of watched games, against counts made by stepping through the same games."""

from collections import Counter, defaultdict
from itertools import pairwise

import pytest
from helpers import ROOT, close, counters, game_of, value

import ludograph as lg
from ludograph.analysis.answers import answer_one
from ludograph.analysis.play.simulation import match_for
from ludograph.analysis.play.usage import Usage
from ludograph.analysis.running.workers import Workers
from ludograph.analysis.settings import Settings
from ludograph.rules.engine.position import is_setting_up

pytestmark = pytest.mark.usefixtures("quick_compiling")

GAMES = 30


def watched(game, games=GAMES):
    return Usage(game, answer_one(game, "simulation", Settings(games=games, closely=True), Workers(1)).sample.total)


def stepped(game):
    match = match_for(game, Settings())
    return [[each for each in match.follow(0, number) if not is_setting_up(each)] for number in range(GAMES)]


@pytest.fixture(scope="module")
def pedlars():
    game = lg.load(ROOT / "examples" / "pedlars.toml").seated(agents="loyal,random")
    return game, watched(game), stepped(game)


def taken_by(game, move):
    """By the names that users see."""
    found = {(f"actions.{move.action}", move.action)}
    if move.action == "walk":
        ends = move.chosen["lane"]
        written = ends if list(ends) in game.file.board.bridges else ends[::-1]
        return found | {(f"edges.{'.'.join(written)}", "walk"), (f"sites.{ends[1]}", "walk")}
    return found | {(f"cards.wares.{name}", move.action) for name in move.chosen.values()}


def test_offers_picks_and_takers(pedlars):
    game, usage, games = pedlars
    expected = defaultdict(Counter)
    for positions in games:
        takers = set()
        for before, after in pairwise(positions):
            if before.by_chance:
                continue
            offered = Counter(key for move in before.moves for key in taken_by(game, move))
            for key, count in offered.items():
                is_taken, is_choice = key in taken_by(game, after.last), count < len(before.moves)
                by_chance = is_choice * count / len(before.moves)
                expected[key].update(uses=is_taken, offers=is_choice, picks=is_choice and is_taken, by_chance=by_chance)
            takers |= {(key, before.seat) for key in taken_by(game, after.last)}
        for key, seat in takers:
            winners = positions[-1].winners
            expected[key].update(takers=1, wins=(seat in winners) / len(winners))
    found = {
        (each.part.subject, each.action): each for each in usage.choices if each.action and each.uses + each.offers
    }
    assert found.keys() == expected.keys() and len(found) > 20
    for key, counts in expected.items():
        assert {name: getattr(found[key], name) for name in counts} == close(dict(counts))


def test_what_seats_start_with(pedlars):
    _, usage, games = pedlars
    dealt, won = Counter(), Counter()
    for first, *_, last in games:
        for zone in (zone for zone in first.graph.graph["zones"] if zone["name"] == "goals"):
            for _, name in zone["cards"]:
                dealt[f"cards.villages.{name}"] += 1
                won[f"cards.villages.{name}"] += (zone["holder"] in last.winners) / len(last.winners)
    cards = [each for each in usage.starts if each.group == "cards.villages"]
    assert {each.subject: each.games.sum() for each in cards} == dealt
    assert {each.subject: each.wins.sum() for each in cards} == close(dict(won))
    assert {each.kept for each in cards} == {1}


def test_curves_of_winners_and_losers():
    game = lg.load(ROOT / "tests" / "data" / "games" / "fair.toml")
    sides = {True: [], False: []}
    for positions in stepped(game):
        third_round = next(each for each in positions if each.turns == 4)
        for seat, coins in counters(third_round)["coins"].items():
            sides[seat in positions[-1].winners].append(coins)
    (curve,) = (each for each in watched(game).curves if each.name == "coins")
    assert (curve.winners[0], len(curve.winners)) == (1, 8)
    assert [curve.winners[2], curve.losers[2]] == close([sum(sides[won]) / len(sides[won]) for won in (True, False)])


@pytest.mark.optimised
def test_visits_are_those_of_the_chain():
    """The engine counts them in play, and the chain solves for them."""
    game = game_of(board={"squares": 12, "slides": [[3, 8], [10, 2]]}, rules={"players": 2})
    played = lg.simulate(game, games=1024, metrics={"nothing": lambda last: 0})
    assert played.chooses
    assert dict(played.visits) == pytest.approx(dict(lg.analyze(game).visits), rel=0.1, abs=0.05)
    assert sum(played.visits.values()) == close(value(played, "turns.mean"))


def test_a_map_with_no_pawns_has_the_heat_of_its_moves():
    found = lg.simulate(ROOT / "examples" / "canals.toml", games=200)
    assert sum(found.uses.values()) == close(value(found, "actions.dig") + value(found, "actions.lock"))
    assert "edges.Dale.Elm" in found.to_dict()["uses"] and not found.visits


def test_watching_changes_no_game():
    game = lg.load(ROOT / "examples" / "towpath.toml").seated(agents="greedy,keeper,mcts:4")
    plain, close_up = (lg.simulate(game, games=40, closely=closely) for closely in (False, True))
    assert plain == close_up
