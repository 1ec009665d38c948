"""Scoring many edits against solving each, the time and memory of an ablation, and a study on one worker and on two."""

import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

import ludograph as lg
from benchmarks import release
from benchmarks.large_tracks import write_track
from benchmarks.measure import Ratio, apart, fastest
from benchmarks.release import ROOT
from ludograph.analysis.chain import reroutes
from ludograph.design.search.candidates import Constraints, candidates

CLASSIC = "chutes-and-ladders"
REPEATS = 10
Slides = dict[int, int]


def slides_of(game: lg.Game) -> Slides:
    return {source: target for source, target, kind in game.board.graph.edges(data="kind") if kind == "slide"}


def our_means(game: lg.Game, verb: str) -> np.ndarray:
    """From a loaded game to the mean length after each edit, with the listing of the edits."""
    (pool,) = candidates(game, [(verb, "slide")], Constraints())
    return reroutes.score(game, ["length.mean"], pool.squares, pool.ends)["length.mean"]


def on_fresh_games(job: Callable[[lg.Game], object], game: lg.Game) -> Callable[[], object]:
    """A game remembers some of what was worked out for it, so each call gets one that is new."""
    games = [game.edit("set finish=exact") for _ in range(REPEATS)]
    return lambda: job(games.pop())


def steps(squares: int, slides: Slides) -> np.ndarray:
    """The chances of a d6 with an exact finish, among the squares before the goal."""
    matrix = np.zeros((squares + 1, squares + 1))
    for square in range(squares):
        for landing in range(square + 1, square + 7):
            matrix[square, slides.get(landing, landing) if landing <= squares else square] += 1 / 6
    return matrix[:squares, :squares]


def numpy_means(slides: Slides) -> list[float]:
    """One dense solve for each new slide. The matrix is built once, and only the six moves that change are patched."""
    base, ones, means = np.eye(100) - steps(100, slides), np.ones(100), []
    for foot in (square for square in range(1, 100) if square not in slides):
        rows = slice(max(foot - 6, 0), foot)
        for end in (square for square in range(1, 101) if square != foot):
            matrix = base.copy()
            matrix[rows, foot] += 1 / 6
            matrix[rows, end : end + 1] -= 1 / 6
            means.append(np.linalg.solve(matrix, ones)[0])
    return means


def storm_means(slides: Slides) -> list[float]:
    """For each removal, Storm's own matrix is built directly, which is quicker than through a PRISM file."""
    import stormpy
    from stormpy import datastructures, models

    question, means = stormpy.parse_properties('T=? [F "goal"]')[0], []
    for removed in slides:
        kept = {foot: end for foot, end in slides.items() if foot != removed}
        builder = datastructures.SparseMatrixBuilder()
        for square in range(101):
            ends = sorted(kept.get(to, to) if to <= 100 else square for to in range(square + 1, square + 7))
            for end in dict.fromkeys(ends):
                builder.add_next_value(square, end, ends.count(end) / 6)
        labels = models.StateLabeling(101)
        for label, state in (("init", 0), ("goal", 100)):
            labels.add_label(label)
            labels.add_label_to_state(label, state)
        model = models.SparseDtmc(models.SparseModelComponents(builder.build(), labels))
        means.append(stormpy.model_checking(model, question).get_value(0))
    return means


def _times(slow: float, quick: float) -> str:
    return f"{1000 * slow:,.1f} ms / {1000 * quick:,.2f} ms"


def removals() -> Iterator[Ratio]:
    game = lg.load(CLASSIC)
    ours, theirs = partial(our_means, verb="delete"), partial(storm_means, slides_of(game))
    np.testing.assert_allclose(ours(game), theirs(), rtol=1e-5)
    jobs = (on_fresh_games(job, game) for job in (ours, partial(lg.ablate, each="slide")))
    storm, scores, whole = fastest(theirs, *jobs, repeats=REPEATS)
    yield Ratio("19 removals: Storm over our means", storm / scores, _times(storm, scores), at_least=10)
    yield Ratio("19 removals: Storm over all of `ablate`", storm / whole, _times(storm, whole))


def against_the_release() -> Iterator[Ratio]:
    command = ["-m", "ludograph", "ablate", CLASSIC, "--each", "slide", "--workers", "1"]
    with release.checkout() as folder, release.worker(folder, folder) as then, release.worker(ROOT, folder) as now:
        for process in (then, now):
            release.do(process, f"games = [lg.load({CLASSIC!r}) for _ in range({3 * REPEATS})]")
        ablation = "lg.ablate(games.pop(), each='slide', workers=1)"
        theirs, ours = fastest(*(partial(release.do, each, ablation) for each in (then, now)), repeats=3 * REPEATS)
        yield Ratio("19 removals: the release's `ablate` over ours", theirs / ours, _times(theirs, ours), at_least=3)
        run = partial(subprocess.run, [sys.executable, *command], check=True, capture_output=True, cwd=folder)
        theirs, ours = fastest(*(partial(run, env=release.environment(each, folder)) for each in (folder, ROOT)))
        yield Ratio("19 removals: likewise on the command line", theirs / ours, _times(theirs, ours))


def memory_of_many_rows() -> Iterator[Ratio]:
    """Each is the peak of a whole process with one worker, which also writes its tables."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large, small = str(write_track(folder, 2_000, "long", 1_000)), str(write_track(folder, 450, "long"))
        study = folder / "study.toml"
        study.write_text(f'format = 1\ngame = {large!r}\nablate = "slide"\n')
        pairs = ["--each", "slide", "--pairs"]  # 45 slides make 1,035 rows
        played = ["--method", "simulation", "--games", "256"]
        questions = {
            "ablate": (["analyze", large], ["ablate", large, "--each", "slide"]),
            "ablate, simulated": (["analyze", small, *played], ["ablate", small, *pairs, *played]),
            "study": (["analyze", large], ["study", str(study), "-o", str(folder / "results")]),
        }
        for title, commands in questions.items():
            one, many = (_megabytes(*words, "--workers", "1") for words in commands)
            yield Ratio(
                f"{title}: memory of 1,000 rows / one game", many / one, f"{many:.0f} MB / {one:.0f} MB", at_most=3
            )


def _megabytes(*words: str) -> float:
    script = "from benchmarks.measure import measured; from ludograph.cli import app; import sys\n"
    found = apart("-c", script + "measured(lambda: app(sys.argv[1:], standalone_mode=False) or 0)", *words)
    assert found is not None
    return found.megabytes


def additions() -> Iterator[Ratio]:
    game = lg.load(CLASSIC)
    theirs = partial(numpy_means, slides_of(game))
    np.testing.assert_allclose(our_means(game, "add"), theirs(), rtol=1e-9)
    each, scores, whole = fastest(theirs, *_adding(game))
    yield Ratio("7,920 additions: numpy over our means", each / scores, _times(each, scores), at_least=100)
    yield Ratio("7,920 additions: numpy over all of `suggest`", each / whole, _times(each, whole))


def _adding(game: lg.Game) -> list[Callable[[], object]]:
    suggest = partial(lg.suggest, add="slide", minimize="length.mean", top=1)
    return [on_fresh_games(job, game) for job in (partial(our_means, verb="add"), suggest)]


def large_additions() -> Iterator[Ratio]:
    chance = random.Random(0)
    slides = [[foot, (foot + chance.randrange(1, 999)) % 999 + 1] for foot in chance.sample(range(1, 1000), 100)]
    game = lg.load(CLASSIC).edit("set board.squares=1000", f"set board.slides={[s for s in slides if s[0] != s[1]]}")
    inverse = partial(np.linalg.inv, np.eye(1000) - steps(1000, slides_of(game)))
    count = len(our_means(game, "add"))
    dense, scores, whole = fastest(inverse, *_adding(game))
    yield Ratio(f"{count:,} additions: our means over one inverse", scores / dense, _times(scores, dense), at_most=5)
    yield Ratio(f"{count:,} additions: all of `suggest` likewise", whole / dense, _times(whole, dense))


def two_workers(name: str, games: int) -> Ratio:
    def study(workers: int) -> None:
        with tempfile.TemporaryDirectory() as folder:
            found.append(lg.study(name, games=games, workers=workers, output=Path(folder)).to_dict())

    found: list[dict[str, object]] = []
    one, two = fastest(partial(study, 1), partial(study, 2), repeats=2)
    assert found[0] == found[1]
    return Ratio(f"study {name}: one worker over two", one / two, f"{one:.1f} s / {two:.1f} s", at_least=1.7)


def false_findings(seeds: int = 200) -> Iterator[Ratio]:
    """Each variant deals the same cards from a pile in another order, so only its luck differs."""
    cards = [f"c{move} = {{ move = {move} }}" for move in range(1, 10)]
    decks = [f"decks.p{at}.cards = {{ {', '.join(random.Random(at).sample(cards, 9))} }}" for at in range(7)]
    game = ["format = 1", 'name = "Cards"', 'kind = "track"', "board.squares = 20", *decks]
    game += ['rules = { roll = "p0", finish = "pass", players = 2 }']
    study = ["format = 1", 'game = "cards.toml"', 'method = "simulation"', "games = 640"]
    study += ['metrics = ["length.mean", "length.sd", "win.1"]', 'factors.roll = "p1:p6"']
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "cards.toml").write_text("\n".join(game))
        (folder / "study.toml").write_text("\n".join(study))
        found = (lg.study(folder / "study.toml", output=folder / str(seed), seed=seed) for seed in range(seeds))
        alarms = sum(any(row["finding"] for row in each.rows()) for each in found)
    yield Ratio("studies of like variants with a false finding", alarms / seeds, f"{alarms} of {seeds}", at_most=0.05)


def run() -> Iterator[Ratio]:
    if find_spec("stormpy"):
        yield from removals()
    yield from against_the_release()
    yield from memory_of_many_rows()
    yield from additions()
    yield from large_additions()
    yield two_workers("shangri-la-bridges", games=8)
    yield two_workers("candy-land", games=6_000_000)
    yield from false_findings()
