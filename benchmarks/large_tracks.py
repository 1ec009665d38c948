"""Exact analysis of long tracks where a tenth of the squares start a slide."""

import random
import tempfile
import tracemalloc
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import ludograph as lg
from benchmarks import storm
from benchmarks.measure import Measure, Ratio, fastest
from ludograph.analysis.chain.race import Race

# The share of slides that may lead anywhere. The others span at most 20 squares.
LONG_SHARES = {"short": 0.0, "long": 1.0, "mixed": 0.5}
SMALL, LARGE = 10_000, 100_000
PATIENCE = 20  # seconds for each of Storm's settings


def write_track(folder: Path, squares: int, kind: str, count: int | None = None) -> Path:
    chance = random.Random(squares)
    slides = []
    for foot in sorted(chance.sample(range(1, squares), count or squares // 10)):
        reach = squares if chance.random() < LONG_SHARES[kind] else 20
        while (end := chance.randint(max(1, foot - reach), min(squares - 1, foot + reach))) == foot:
            pass
        slides.append([foot, end])
    path = folder / f"{kind}-{squares}.toml"
    path.write_text(f'format = 1\nname = "{kind}"\nkind = "track"\n[board]\nsquares = {squares}\nslides = {slides}\n')
    return path


def peak_megabytes(path: Path) -> float:
    tracemalloc.start()
    lg.analyze(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        for kind in LONG_SHARES:
            paths = [write_track(Path(folder), squares, kind) for squares in (SMALL, LARGE)]
            result = lg.analyze(paths[1])
            mean = result.metrics["length.mean"]
            assert mean.value is not None
            detail = f"mean {mean.value:,.1f}, distribution {'given' if result.lengths else 'left out'}"
            yield Ratio(f"{kind} slides: certified error of the mean", mean.error / mean.value, detail, at_most=1e-7)
            small, large = fastest(*(partial(lg.analyze, path) for path in paths), repeats=3)
            yield Ratio(
                f"{kind} slides: time, 100,000 / 10,000 squares",
                large / small,
                f"{large:.2f} s / {small:.2f} s",
                at_most=15,
            )
            small, large = map(peak_megabytes, paths)
            yield Ratio(
                f"{kind} slides: memory, 100,000 / 10,000 squares",
                large / small,
                f"{large:.0f} MB / {small:.0f} MB",
                at_most=15,
            )
            if find_spec("stormpy"):
                yield against_storm(kind, paths[1], mean.value)


def against_storm(kind: str, path: Path, mean: float) -> Ratio:
    """Both start from a matrix that is already built, and give the mean to the same accuracy. Ours has a bound too."""
    game = lg.load(path)

    def our_mean() -> None:
        table = replace(game.moves)  # which has forgotten all that was worked out from the matrix
        vars(table)["flow"] = replace(game.moves.flow)
        race = Race(table, tolerance=storm.ACCURACY)
        assert abs(race.mean / mean - 1) <= storm.ACCURACY and race.relative_error <= storm.ACCURACY

    ours, whole = fastest(our_mean, partial(lg.analyze, game), repeats=3)
    setting, theirs = storm.best(path, mean, PATIENCE) or ("none is right in time", Measure(0, PATIENCE, 0))
    detail = f"{ours:.2f} s (all of analyze: {whole:.2f} s) against {theirs.seconds:.2f} s ({setting})"
    return Ratio(f"{kind} slides: time to the mean / Storm's best", ours / theirs.seconds, detail, at_most=1)
