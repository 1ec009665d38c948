"""`.rows()` and `--csv`."""

import codecs
import csv
import json
import pickle
import shutil
import threading
from collections import Counter, deque
from pathlib import Path
from statistics import fmean

import pytest
from helpers import HEAD, ROOT, close, game_of, race, value

import ludograph as lg
from ludograph.analysis.rows import Sheet
from ludograph.analysis.sampling.batches import in_order
from ludograph.design.exchange.spreadsheets import write_csv
from ludograph.design.views.pages import replay

TOWPATH = ROOT / "examples" / "towpath.toml"
FIRST = ROOT / "tests" / "data" / "format-1"
EXACT = "an exact answer plays no games, so there is no row for each; use --method simulation."
LOOP = (
    "a game on a loop with no goal never ends, so there is no row for each; "
    "leave out --each-game for a row for each square."
)


def read(path="rows.csv"):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def as_text(rows):
    return [{key: "" if cell is None else str(cell) for key, cell in row.items()} for row in rows]


def said(run):
    return run.status, run.err.strip()


def mean_of(rows, column):
    """As pandas and spreadsheets take it: over the cells that are not empty."""
    return fmean(row[column] for row in rows if row[column] is not None)


def assert_rows_give_the_metrics(result, rows=None):
    rows = result.rows(each="game") if rows is None else rows
    assert [row["number"] for row in rows] == list(range(1, result.games + 1))
    assert len({tuple(row) for row in rows}) == 1
    found = {"length.mean": mean_of(rows, "rounds"), "turns.mean": mean_of(rows, "turns")}
    found |= {name: mean_of(rows, name) for name in rows[0] if name in result.metrics}
    found |= {name: fmean(row["outcome"] == name for row in rows) for name in ("capped", "stalled", "endless")}
    for name in result.metrics:
        if name.startswith("endings."):
            found[name] = fmean(row["ending"] == name.removeprefix("endings.") for row in rows)
    assert found == close({name: value(result, name) for name in found}, rel=1e-12)
    assert {name for name in result.metrics if name.startswith("actions.")} | {"win.1"} <= found.keys()
    return rows


def test_a_result_has_its_metrics_and_its_squares():
    """With a coin for one or two steps, a race of two squares takes a second turn half the time."""
    rows = lg.analyze(race(2, roll="d2", finish="pass"), after=1).rows()
    assert len({tuple(row) for row in rows}) == 1
    found = {row["metric"]: (row["square"], row["value"]) for row in rows}
    assert len(found) == len(rows)
    assert found["length.mean"] == (None, close(1.5))
    assert found["position.2"] == ("2", close(0.5))
    assert (found["visits.0"], found["visits.1"]) == (("0", close(1)), ("1", close(0.5)))


def test_a_square_of_a_loop_has_one_row_for_each_figure():
    rows = [row for row in lg.analyze("monopoly").rows() if row["metric"].startswith("long_run.")]
    assert len({row["square"] for row in rows}) == len(rows)
    assert sum(row["value"] for row in rows) == close(1)
    assert all(row["low"] <= row["value"] <= row["high"] for row in rows)


def test_a_comparison_has_each_variant_and_metric():
    base, other = race(2, "set finish=pass", roll="d2"), race(3, roll=[1])
    rows = lg.compare(base, other, edits="set roll=[1]").rows()
    lengths = [(row["edits"], row["value"], row["change"]) for row in rows if row["metric"] == "length.mean"]
    assert lengths == [
        ("set finish=pass", close(1.5), None),
        ("set finish=pass; set roll=[1]", close(2), close(0.5)),
        ("", close(3), close(1.5)),
    ]


def test_a_sweep_has_its_factors_and_its_failures():
    found = lg.sweep(
        race(6, roll=[1]), {"roll": ["[2]", "[3]", "nonsense"]}, target="length.mean=2", report_on="turns.mean"
    )
    rows = [row for row in found.rows() if row["metric"] == "length.mean"]
    assert [(row["set.roll"], row["flag"], row["players"], row["value"], row["meets"]) for row in rows] == [
        (None, "", 1, close(6), None),
        ("[2]", "", 1, close(3), False),
        ("[3]", "", 1, close(2), True),
        ("nonsense", "failed", None, None, False),
    ]


def test_a_check_has_its_warnings_and_faulty_squares():
    found = lg.check(race(4, roll=[2]))
    assert [(row["kind"], row["square"], row["text"]) for row in found.rows()] == [
        ("warning", None, "No pawn can ever land on squares 1 and 3."),
        ("unreachable", "1", None),
        ("unreachable", "3", None),
    ]


def test_an_answer_with_no_rows_has_its_header(cli):
    assert cli("check", "chutes-and-ladders", "--csv", "rows.csv").status == 0
    assert Path("rows.csv").read_bytes() == b"game,edits,kind,square,text,format\r\n"


def test_a_deduction_has_the_odds(cli):
    run = cli("deduce", FIRST / "log.toml", "--json", "--csv", "rows.csv")
    odds = json.loads(run.out)["odds"]
    wanted = [(card, owner, chance) for card, owners in odds.items() for owner, chance in owners.items()]
    assert [(row["card"], row["owner"], float(row["chance"])) for row in read()] == wanted


def test_a_study_writes_the_table_of_the_first_release(cli):
    shutil.copytree(FIRST / "results", "out")
    assert cli("study", FIRST / "study.toml", "-o", "out", "--csv", "rows.csv").status == 0
    assert Path("rows.csv").read_bytes() == Path("out/results.csv").read_bytes()
    for now, then in zip(read(), read(FIRST / "results" / "results.csv"), strict=True):
        assert list(now) == list(then)
        for column in (column for column in then if column != "version" and now[column] != then[column]):
            assert float(now[column]) == close(float(then[column]))  # the last digit may differ


def test_a_study_lists_the_games_of_its_simulated_parts(tmp_path):
    found = lg.study(FIRST / "study.toml", output=tmp_path)
    rows = found.rows(each="game")
    assert Counter((row["experiment"], row["game"], row["variant"]) for row in rows) == {
        ("Experiment 2", game, variant): 8
        for game in ("race", "team", "map", "knowledge")
        for variant in ("base", "same")
    }
    for comparison in found.comparisons[1:]:
        own = [row for row in rows if (row["game"], row["variant"]) == (comparison.base.game.label, "base")]
        assert_rows_give_the_metrics(comparison.base, own)


def test_the_rows_of_a_game_with_no_luck():
    """Each seat needs three turns, so the first seat wins on the game's fifth."""
    rows = lg.simulate(race(3, roll=[1], players=2), games=2, seed=5).rows(each="game")
    same = {"game": "race", "edits": "", "players": 2, "seed": 5, "rounds": 3, "turns": 5, "outcome": "ended"}
    assert rows == [same | {"number": n, "ending": None, "win.1": 1, "win.2": 0, "format": 1} for n in (1, 2)]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("chutes-and-ladders", {"players": 3, "games": 5000, "seed": 3}),
        ("chutes-and-ladders", {"players": 2, "max_rounds": 20}),
        ("chutes-and-ladders", {"players": 2, "games": 20, "metrics": {"one": lambda last: 1}}),
        ("chutes-and-ladders", {"games": 3, "skill": True, "max_rounds": 60}),
        ("candy-land", {"players": 4}),
        (FIRST / "team.toml", {}),
        (FIRST / "map.toml", {}),
        (TOWPATH, {"agents": "keeper,greedy,random", "rotate": True}),
        (TOWPATH, {"max_rounds": 9}),
        (TOWPATH, {"games": 10, "agents": [lambda position, random: random.choice(position.moves)]}),
        ("cluedo", {"agents": "random,risky,risky", "players": 3, "rotate": True}),
        ("cluedo", {"max_rounds": 4}),
    ],
)
def test_the_games_give_the_metrics(game, options):
    result = lg.simulate(game, **{"games": 200} | options)
    rows = assert_rows_give_the_metrics(result)
    if "max_rounds" in options and result.games > 100:
        assert {(row["outcome"], row["rounds"] is None) for row in rows} == {("ended", False), ("capped", True)}
    for agent in {row["agent.1"] for row in rows} if "rotate" in options else ():
        wins = (row[f"win.{seat}"] for row in rows for seat in (1, 2, 3) if row[f"agent.{seat}"] == agent)
        assert fmean(wins) == close(value(result, f"agents.{agent}.win"))


def test_trapped_games_are_endless():
    game = game_of(board={"squares": 4}, rules={"roll": [2, 3], "finish": "exact"})  # from 3, no throw fits
    rows = assert_rows_give_the_metrics(lg.simulate(game, games=50))
    assert {(row["outcome"], row["turns"] is None) for row in rows} == {("ended", False), ("endless", True)}


def test_a_number_is_that_of_the_replay():
    result = lg.simulate(TOWPATH, games=5, seed=2)
    for row in result.rows(each="game"):
        (last,) = deque(replay._positions(result, row["number"]), maxlen=1)
        assert {seat: row[f"score.{seat}"] for seat in (1, 2, 3)} == last.scores
        assert {seat: row[f"own.locks.{seat}"] for seat in (1, 2, 3)} == last.metrics["locks"]
        assert tuple(seat for seat in (1, 2, 3) if row[f"win.{seat}"]) == last.winners


def test_an_interrupted_run_has_the_games_that_were_finished():
    def interrupt(played, expected):
        if played > 1000:
            raise KeyboardInterrupt

    result = lg.simulate("chutes-and-ladders", games=10**6, progress=interrupt)
    assert result.games < 2000
    assert_rows_give_the_metrics(result)


def test_a_result_is_still_plain_data():
    options = {"games": 10, "metrics": {"one": lambda last: 1}, "progress": lambda *_: None}
    result, alone = (lg.simulate("chutes-and-ladders", workers=workers, **options) for workers in (3, 1))
    copy = pickle.loads(pickle.dumps(result))
    assert copy == result == alone
    assert copy.rows(each="game") == alone.rows(each="game")


def test_the_games_of_a_comparison_share_their_columns():
    found = lg.sweep("chutes-and-ladders", "players=2,3,0", method="simulation", games=50)
    rows = found.rows(each="game")
    assert list(rows[0])[-4:] == ["win.1", "win.2", "win.3", "format"]
    assert Counter(row["set.players"] for row in rows) == {None: 50, 2: 50, 3: 50}
    for variant in found.variants[:2]:
        assert_rows_give_the_metrics(variant.result, [row for row in rows if row["variant"] == variant.name])
    with pytest.raises(lg.LudographError, match="this variant could not be played"):
        found.variants[2].result.rows(each="game")


def test_a_loop_beside_a_race_has_endless_games():
    rows = lg.compare("chutes-and-ladders", "monopoly", method="simulation", games=2).rows(each="game")
    assert [row["outcome"] for row in rows] == ["ended", "ended", "endless", "endless"]


def test_only_a_few_batches_are_played_ahead():
    begun, threads = [], threading.active_count()
    batches = in_order(lambda seed, games, stop: begun.append(games) or {"games": games}, 0, 10**12, 2)
    first, second = next(batches)["games"], next(batches)["games"]
    batches.close()
    assert (first.start, second.start) == (0, first.stop)
    assert sum(map(len, begun)) < 30_000
    assert threading.active_count() == threads


def test_what_has_no_games_says_so():
    for answer, each, message in [
        (lg.analyze("chutes-and-ladders"), "game", EXACT),
        (lg.compare("chutes-and-ladders", variants="bounce"), "game", EXACT),
        (lg.simulate("monopoly", games=2), "game", LOOP),
        (lg.check("monopoly"), "game", 'this answer keeps no games; leave out each="game", or simulate the game.'),
        (lg.check("monopoly"), "turn", "there is no row for each 'turn'; pass each=\"game\", or leave it out."),
    ]:
        with pytest.raises(lg.LudographError) as error:
            answer.rows(each=each)
        assert str(error.value) == message


@pytest.mark.parametrize(
    "command",
    [
        "games",
        "study",
        "analyze chutes-and-ladders",
        "simulate chutes-and-ladders --games 10",
        "compare chutes-and-ladders --variant bounce --method simulation --games 10 --each-game",
        "ablate chutes-and-ladders",
        "ablate chutes-and-ladders --method simulation --games 10 --each-game",
        "sweep chutes-and-ladders roll=d4,d6",
        "suggest chutes-and-ladders --delete slide --minimize length.mean --top 2",
        "tune chutes-and-ladders --vary roll=d4,d6 --minimize length.mean",
    ],
)
def test_each_command_writes_rows_beside_its_json(command, cli):
    run = cli(*command.split(), "--json", "--csv", "rows.csv")
    assert said(run) == (0, "Wrote rows.csv.")
    assert json.loads(run.out)["format"] == 1
    assert {row["format"] for row in read()} == {"1"}
    assert cli(*command.split(), "--csv", "rows.csv").out.endswith("Wrote rows.csv.\n")  # its own file is replaced


def test_the_file_has_the_rows_of_python(cli):
    run = cli("simulate", TOWPATH, "--games", 700, "--csv", "rows.csv", "--each-game", "--report", "page.html")
    assert run.out.endswith("Wrote page.html and rows.csv.\n")
    assert read() == as_text(lg.simulate(TOWPATH, games=700).rows(each="game"))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("simulate cluedo --csv rows.txt", "rows.txt: rows go into a CSV file; end its name in .csv."),
        ("simulate cluedo --csv no/rows.csv", "no/rows.csv: there is no folder no; make it first."),
        ("simulate cluedo --each-game", "--each-game needs a file to go to; add --csv FILE.csv."),
        ("simulate monopoly --each-game --csv rows.csv", LOOP),
        ("analyze monopoly --method exact --each-game --csv rows.csv", EXACT),
        ("ablate chutes-and-ladders --pairs --each-game --csv rows.csv", EXACT),
    ],
)
def test_refusals_come_before_the_work(command, message, cli):
    run = cli(*command.split(), "--games", "1e12")
    assert (*said(run), run.out) == (2, message, "")
    assert list(Path().iterdir()) == []


def test_an_answer_that_turns_out_exact_is_shown_and_then_refused(cli):
    run = cli("analyze", "chutes-and-ladders", "--each-game", "--csv", "rows.csv")
    assert said(run) == (2, EXACT)
    assert "39.2" in run.out
    assert list(Path().iterdir()) == []


def test_no_other_file_is_replaced(cli):
    files = {"game.csv": HEAD + "[board]\nsquares = 9\n", "board.csv": "from,to\n3,7\n"}
    for name, text in files.items():
        Path(name).write_text(text)
    Path("link.csv").symlink_to("game.csv")
    Path("folder.csv").mkdir()
    for name in (*files, "link.csv", "folder.csv"):
        message = f"{name}: this file exists, and is not from an earlier --csv; choose another name, or move it away."
        assert said(cli("analyze", "game.csv", "--csv", name)) == (2, message)
    assert {name: Path(name).read_text() for name in files} == files


def test_ctrl_c_leaves_the_old_file(tmp_path):
    def rows():
        yield from [{"game": "new"}] * 1000
        raise KeyboardInterrupt

    (tmp_path / "rows.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_csv(tmp_path / "rows.csv", Sheet(["game"], rows(), 2000))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_names_stay_text(tmp_path):
    formulas = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\tx", "-1-2", "-1.2.3", "\uff1d1+1"]
    plain = ["1-2", "007", "-3", "-0.5", 'a,"b"\nc', "NA"]
    names = [*formulas, *plain]
    write_csv(tmp_path / "rows.csv", Sheet.of(names, [{name: name for name in names}]))
    assert read(tmp_path / "rows.csv") == [{name: name for name in [*(f"'{each}" for each in formulas), *plain]}]


@pytest.mark.parametrize(("name", "marked"), [("Zurich", False), ("Zürich 東京", True)])
def test_excel_is_told_of_utf_8_where_it_matters(name, marked, tmp_path):
    write_csv(tmp_path / "rows.csv", Sheet.of(["game"], [*[{"game": "plain"}] * 1000, {"game": name}]))
    assert (tmp_path / "rows.csv").read_bytes().startswith(codecs.BOM_UTF8) == marked
    assert read(tmp_path / "rows.csv")[-1] == {"game": name}
