import pytest
from helpers import EXPECTED, close, standard_errors

import ludograph as lg
from ludograph.design.views.text.result_sentences import of_variant

MEANS = EXPECTED["chutes-and-ladders"]["mean_after_edit"]
BASE = EXPECTED["chutes-and-ladders"]["length_by_finish"]["exact"]["mean"]


def test_edits_make_one_variant_and_each_variant_or_game_another():
    found = lg.compare(
        "chutes-and-ladders@bounce",
        "ludo-solo",
        edits=["set finish=exact", "delete slide 87 24"],
        variants=["no-chutes"],
    )
    assert found.base.game.edits == ["set finish=bounce"]
    assert [(each.name, each.edits) for each in found.variants] == [
        ("set finish=exact; delete slide 87 24", ["set finish=exact", "delete slide 87 24"]),
        ("no-chutes", ["delete slide * * where span < 0"]),
        ("ludo-solo", []),
    ]
    bounce = EXPECTED["chutes-and-ladders"]["length_by_finish"]["bounce"]["mean"]
    assert found.variants[0].change["length.mean"].value == close(MEANS["delete slide 87 24"] - bounce)


def test_players_can_be_the_change():
    found = lg.compare("chutes-and-ladders", edits="set players=4", players=2)
    assert (found.base.game.players, found.variants[0].result.game.players) == (2, 4)


def test_common_random_numbers_sharpen_the_change():
    found = lg.compare("chutes-and-ladders", edits="delete slide 98 78", method="simulation", games=100_000)
    (variant,) = found.variants
    change = variant.change["length.mean"]
    assert standard_errors(change, MEANS["delete slide 98 78"] - BASE) < 4
    unpaired = (found.base.metrics["length.mean"].error ** 2 + variant.result.metrics["length.mean"].error ** 2) ** 0.5
    assert change.error < unpaired / 2


def test_a_change_within_noise_is_called_so():
    found = lg.compare("chutes-and-ladders", edits="delete slide 56 53", method="simulation", games=2000)
    assert "is within noise" in of_variant(found.base, found.variants[0])[0]


@pytest.mark.parametrize(
    ("game", "edits", "method"),
    [
        ("candy-land", ["delete slide 5 59"], "exact"),
        ("candy-land", ["delete card main peanut"], "exact"),
        ("candy-land", ["set decks.main.put_back=true"], "simulation"),
        ("monopoly", ["set decks.chance.put_back=false"], "simulation"),
        (
            "candy-land",
            [
                f"set decks.main.cards.{name}.count={2 * card.count}"
                for name, card in lg.load("candy-land").file.decks["main"].cards.items()
            ],
            "simulation",
        ),
    ],
)
def test_auto_simulates_only_what_the_exact_method_would_hide(game, edits, method):
    found = lg.compare(game, edits=edits, games=200)
    assert (found.base.method, found.variants[0].result.method) == (method, method)


def test_forcing_the_exact_method_warns_of_what_it_hides():
    assert "hides this change" in lg.compare("candy-land", variants="put-back", method="exact").base.warnings[0]


def test_go_to_jail_gone_moves_shares_and_revenues():
    found = lg.compare("monopoly", edits="delete effect 30")
    change = found.variants[0].change
    assert change["long_run.30"].value > 0.02 > -0.05 > change["long_run.jail"].value
    assert sum(each.value for name, each in change.items() if name.startswith("long_run.")) == close(0)
    assert change["groups.orange.revenue"].value < 0 < change["groups.orange.break_even"].value
    assert of_variant(found.base, found.variants[0])[0].startswith("The share of throws changes most on Jail: 9.4% ->")
