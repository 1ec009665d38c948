"""The command `print`: its pages, their foot, the playtest notes, and what it refuses."""

import re
from pathlib import Path

import pypdfium2
import pytest
import tomlkit
from helpers import HEAD, ROOT, game_from, game_of
from kits import MM, letter_boxes, page_texts, pdf_of

import ludograph as lg
from ludograph.boards.support import limits
from ludograph.design import print_kit
from ludograph.design.views.kit import edition
from ludograph.design.views.kit.sheets import PAPERS, text_part
from ludograph.design.views.prose.blocks import Section, Step, Table, lines_of

# Each throw is a 1 or a 2, so by hand: a pawn needs two throws with chance 3/4, and otherwise three.
# Seat 2 wins only if it takes two while seat 1 takes three: 3/16. A game lasts 2 + 1/16 rounds.
DASH = (
    HEAD.replace("Race", "Dash")
    + """about = "The shortest race."
[board]
squares = 3
[rules]
players = 2
roll = [1, 2]
finish = "pass"
seconds_per_turn = 60
[variants.exact]
about = "The goal must be hit."
edits = ["set finish=exact"]
"""
)


@pytest.fixture
def dash(tmp_path):
    (tmp_path / "dash.toml").write_text(DASH)
    return lg.load(tmp_path / "dash.toml")


def pages(game, tmp_path, **options):
    return page_texts(lg.print_kit(game, tmp_path / "kit.pdf", **options).read_bytes())


def notes(found):
    return " ".join(page for page in found if "Playtest notes \xb7 page" in page)


def test_the_notes_have_the_length_and_the_seat_odds(dash, tmp_path):
    said = notes(pages(dash, tmp_path))
    assert "A game lasts 2.1 rounds on average" in said and "Seat Wins 1 81.25% 2 18.75%" in said
    assert "2 players, exact. Nobody has a choice" in said and "This is the base game" in said
    assert "Date Seat 1 Seat 2 Rounds Minutes Winner" in said


def test_the_notes_say_who_played(tmp_path):
    said = notes(pages(ROOT / "examples" / "towpath.toml", tmp_path, agents="keeper,random", players=2, games=200))
    assert "2 players (keeper, random), 200 simulated games" in said
    assert re.search(r"Seat Played by Wins Mean score 1 keeper .* 2 random", said)
    assert "Makes for a lock that is for sale" in said and "random takes any legal move" in said


def test_each_page_names_the_game_the_variant_and_its_fingerprint(cli, dash):
    run = cli("print", "dash.toml", "--variant", "exact", "--set", "roll=d4", "--players", 3, "-o", "kit.pdf")
    assert run == (0, "Wrote kit.pdf. Print it at actual size.\n", "")
    found = page_texts(Path("kit.pdf").read_bytes())
    named = r"Dash . variant exact, edited \(set roll=d4\) . 3 players . fingerprint (\w{12}) .* page (\d+) of (\d+)"
    marks, numbers, totals = zip(*(re.search(named, page).groups() for page in found), strict=True)
    assert len({*marks}) == 1 and {*totals} == {str(len(found))} and [*map(int, numbers)] == [*range(1, len(found) + 1)]
    assert "Variant exact. The goal must be hit." in notes(found) and "set roll=d4" in notes(found)


def test_the_fingerprint_follows_the_game_and_not_who_played_it(dash):
    games = [dash, dash.variant("exact"), dash.edit("add slide 1 2"), dash.seated(3)]
    assert len({edition.foot(game)[-12:] for game in games}) == len(games)
    assert edition.foot(dash.seated(agents="greedy,random", rotate=True)) == edition.foot(dash)


def test_a_change_is_told_with_the_rule_before_and_after():
    game = lg.load(ROOT / "examples" / "lantern-fair.toml").edit("set price=9")
    *_, table = edition.changes(game)
    assert table.heads == ["Where", "Base", "This kit"] and table.rows
    assert all("6 coins" in before and after == before.replace("6 coins", "9 coins") for _, before, after in table.rows)
    assert "set price=9" in "".join(lines_of(edition.changes(game)))


def test_the_contents_give_the_first_page_of_each_part(tmp_path):
    first, *rest = pages(ROOT / "tests" / "data" / "games" / "balloon-derby.toml", tmp_path, games=100)
    starts = {}
    for number, page in enumerate(rest, 2):
        starts.setdefault(re.search(r"fingerprint \w+ (.*) \xb7 page", page)[1], number)
    assert len(starts) >= 5 and "Race over the valley or the peaks" in first
    for title, number in starts.items():
        assert re.search(rf"{re.escape(title)}[ .]+{number}\b", first), title


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("Letter", (215.9, 279.4))])
def test_the_paper(dash, tmp_path, paper, size):
    for page in pypdfium2.PdfDocument(lg.print_kit(dash, tmp_path / "kit.pdf", paper=paper).read_bytes()):
        assert sorted(side / MM for side in page.get_size()) == pytest.approx(size, abs=0.01)
        assert not [*page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]


def test_the_same_game_gives_the_same_file(dash, tmp_path):
    assert len({lg.print_kit(dash, tmp_path / f"{name}.pdf").read_bytes() for name in "ab"}) == 1


def test_a_game_that_fails_in_play_is_still_printed(cli):
    rules = "[board]\nsquares = 9\n[decks.deck.cards]\nonly = {}\n[zones]\npile = {}\n"
    Path("empty.toml").write_text(HEAD + rules + '[rules]\neach_turn = "deal(deck, pile)"\n')
    run = cli("print", "empty.toml", "-o", "kit.pdf")
    assert run.status == 0 and run.err.startswith("Warning: The playtest notes have no figures: empty.toml:11:")
    assert "There are no figures" in notes(page_texts(Path("kit.pdf").read_bytes()))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-o", "dash.toml"], "dash.toml: a kit is a PDF file; end its name in .pdf."),
        (["-o", "no/kit.pdf"], "there is no folder no; make it first."),
        (["-o", "kit.pdf", "--paper", "a3"], "a4"),
        (["-o", "kit.pdf", "--font", "none.ttf"], "none.ttf: cannot read this (No such file or directory)"),
        (["-o", "kit.pdf", "--font", "dash.toml"], "dash.toml: cannot read this (it is no font, or damaged)"),
        (["-o", "kit.pdf", "--players", "61"], "61 players for one kit are too many; the limit is 60"),
        (["-o", "kit.pdf", "--agents", "gredy"], "greedy"),
        (["-o", "kit.pdf", "--set", "board.squares=100000"], "the limit for a kit is 200"),
    ],
)
def test_refusals(cli, dash, words, message):
    Path("kit.pdf").write_text("the old kit")
    run = cli("print", "dash.toml", *words)
    assert run.status == 2 and message in run.err
    assert (Path("kit.pdf").read_text(), Path("dash.toml").read_text()) == ("the old kit", DASH)


def test_too_many_pages_are_refused_before_a_game_is_played(tmp_path, monkeypatch):
    monkeypatch.setattr(print_kit, "answer", None)
    game = game_of(
        board={"squares": 9}, decks={"luck": {"cards": {"on": {"count": 9000, "move": 1}}}}, rules={"roll": "luck"}
    )
    with pytest.raises(lg.LudographError, match=r"at least [0-9,]+ pages; the limit for a kit is 200"):
        lg.print_kit(game, tmp_path / "kit.pdf")


def test_text_that_flows_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "KIT_PAGES", 2)
    part = text_part("Rules", [Section("A heading", ["x"])] * 50)
    assert part.pages == 2
    with pytest.raises(lg.LudographError, match=r"at least [3-9] pages; the limit for a kit is 2,"):
        pdf_of([part])


def test_users_text_stays_text(tmp_path):
    text = '#read("kit.json") $x^2$ *b* _i_ <a> @r `c` \\u{41} ] // -- "q"'
    tables = {"board": {"squares": 4}, "squares": {"2": {"label": text, "effect": {"draw": "luck"}}}}
    tables |= {"format": 1, "name": f"{text}\t\x1b!", "kind": "track"}
    game = game_from(tomlkit.dumps(tables | {"decks": {"luck": {"cards": {text: {"text": text, "move": 1}}}}}))
    found = pages(game, tmp_path)
    squeezed = [page.replace(" ", "") for page in found]
    assert all(text.replace(" ", "") in page for page in squeezed)
    assert sum(page.count(text.replace(" ", "")) for page in squeezed) >= len(found) + 4


@pytest.mark.parametrize("paper", PAPERS.values())
def test_long_words_and_wide_tables_stay_on_the_page(paper):
    word, deep = "W" * 300, Step("deep " * 30)
    for _ in range(12):
        deep = Step(word, [deep])
    table = Table([f"attribute_{at}" for at in range(24)], [[f"{at:,}" for at in range(10**6, 10**6 + 24)]] * 3)
    pdf = pdf_of(
        [text_part("Rules", [Section(word, []), word, deep, table, Table(["a", "b"], [[word, "text " * 3000]])])], paper
    )
    assert "".join(page_texts(pdf)).count("text") == 3000
    for page in range(len(page_texts(pdf))):
        boxes = sorted(letter_boxes(pdf, page), key=lambda box: box[1])
        assert all(
            5 < left < right < paper.width - 5 and 5 < top < bottom < paper.height - 5
            for _, left, top, right, bottom in boxes
        )
        digits = [box for box in boxes if box[0].isdigit()]
        for at, (_, _, top, right, bottom) in enumerate(digits):
            assert not any(
                other[1] < right - 0.2 and other[2] < bottom and top < other[4] for other in digits[at + 1 : at + 60]
            )
