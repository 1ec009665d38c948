"""The page of `balance`, and heat from play, in a real browser."""

import pytest
from helpers import ROOT, game_from

import ludograph as lg

FAIR = ROOT / "tests" / "data" / "games" / "fair.toml"
PEDLARS = ROOT / "examples" / "pedlars.toml"


def options(page):
    return page.locator("#heat option").all_inner_texts()


def test_findings_cards_tables_and_curves(show):
    text = FAIR.read_text().replace("drum = {", '"<b>drum</b>" = {')
    found = lg.balance(game_from(text).variant("overpowered-card"), games=300)
    page = show(found)
    assert "The card <b>drum</b> is dominant" in page.inner_text(".found li")
    card = page.inner_text(".face")
    assert card.startswith("<b>drum</b>") and "dominant" in card and "takers win" in card
    assert page.locator(".face").count() == 4 and "Wins against" in page.inner_text("body")
    assert {"coins, by round", "points, by round"} <= {*page.locator("figcaption").all_inner_texts()}
    assert options(page) == ["Visits in a game", "Taken when on offer", "Takers win", "pawns"]
    page.set_viewport_size({"width": 390, "height": 650})
    page.evaluate("() => new Promise(requestAnimationFrame)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.select_option("#heat", "Taken when on offer")
    (lane,) = (each for each in found.choices if each.part.subject == "edges.1.lane")
    badge = "view.shown.edgeShades[view.edgesAt('1').find(({ between }) => between[1] === 'lane').id].text"
    assert page.evaluate(badge) == f"{lane.rate.value:.0%}"


def test_a_map_opens_with_its_heat_and_the_slider_brings_the_pieces(show):
    found = lg.compare(PEDLARS, variants="short-days", agents="loyal", games=200)
    page = show(found)
    page.select_option("#which", "Base")
    badge = "view.shown.shades.Cross.text"
    assert page.evaluate(badge) == f"{found.base.visits['Cross']:.2f}"
    page.select_option("#which", "short-days")
    page.select_option("#heat", "Visits in a game: the change")
    assert page.evaluate(badge) == f"{found.variants[0].result.visits['Cross'] - found.base.visits['Cross']:+.2f}"
    page.evaluate("byId('move').value = 3; byId('move').dispatchEvent(new Event('input'))")
    assert page.input_value("#heat") == "pieces" and page.evaluate("view.allPlaces.some(({ held }) => held.pawns)")


def test_an_exact_answer_gets_heat_too(show):
    found = lg.analyze(lg.load("ur").edit("set pawns=1"))
    assert found.method == "exact" and options(show(found))[0] == "Visits in a game"
    assert "Visits in a game" in lg.plot(found, "heat").texts[-1].get_text()


def test_the_figure_of_a_maps_heat():
    found = lg.simulate(PEDLARS, agents="loyal", games=200)
    written = {text.get_text() for text in lg.plot(found, "heat").texts}
    assert {f"{found.visits['Brook']:.2f}", f"{found.uses['edges.Frith.Ashby']:.2f}"} <= written


@pytest.mark.parametrize(
    ("game", "note"),
    [
        ("monopoly", "the board is a loop with no goal"),
        ("candy-land", "do not apply to one player"),
        ("cluedo-small", "a deduction game has no standing"),
        (ROOT / "examples" / "high-tide.toml", "all win or lose together"),
    ],
)
def test_it_says_what_does_not_apply(show, game, note):
    found = lg.balance(game, games=100)
    assert note in show(found).inner_text(".unsaid") and note in found._repr_html_()
