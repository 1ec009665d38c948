"""Exact analysis of long tracks where a tenth of the squares start a slide."""

import random
import tempfile
import tracemalloc
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import ludograph as lg
from benchmarks.measure import Ratio, fastest

# The share of slides that may lead anywhere. The others span at most 20 squares.
LONG_SHARES = {"short": 0.0, "long": 1.0, "mixed": 0.5}
SMALL, LARGE = 10_000, 100_000


def write_track(folder: Path, squares: int, kind: str) -> Path:
    chance = random.Random(squares)
    slides = []
    for foot in sorted(chance.sample(range(1, squares), squares // 10)):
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


def storm_mean(game: lg.Game) -> float:
    """The same matrix, solved by the model checker Storm."""
    import stormpy
    from stormpy import datastructures, models

    matrix = lg.transition_matrix(game).matrix.tocoo()
    builder = datastructures.SparseMatrixBuilder()
    for entry in zip(matrix.row.tolist(), matrix.col.tolist(), matrix.data.tolist(), strict=True):
        builder.add_next_value(*entry)
    size = matrix.shape[0]
    labels = models.StateLabeling(size)
    for label, state in (("init", 0), ("goal", size - 1)):
        labels.add_label(label)
        labels.add_label_to_state(label, state)
    model = models.SparseDtmc(models.SparseModelComponents(builder.build(), labels))
    return float(stormpy.model_checking(model, stormpy.parse_properties('T=? [F "goal"]')[0]).get_value(0))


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
                game = lg.load(paths[0])
                ours, theirs = lg.analyze(game).metrics["length.mean"].value or 0, storm_mean(game)
                yield Ratio(
                    f"{kind} slides: relative distance from Storm's mean",
                    abs(theirs / ours - 1),
                    "10,000 squares",
                    at_most=1e-5,
                )
