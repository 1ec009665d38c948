"""Run a saved, resumable experiment."""

import json
import os
import re
from pathlib import Path

from ludograph.analysis.keeping import Keeper
from ludograph.analysis.running.cluster import workers_for
from ludograph.analysis.running.saved_batches import SavedBatches
from ludograph.analysis.settings import Progress, Settings
from ludograph.boards.support.errors import LudographError, shown
from ludograph.boards.support.files import write_pieces
from ludograph.design.answers.study import Part, Study
from ludograph.design.exchange.spreadsheets import csv_pieces
from ludograph.design.studies.plan import plans
from ludograph.design.studies.schema import read_study
from ludograph.design.view import view

TABLE, DOCUMENT, REPORT, BATCHES = "results.csv", "results.json", "report.html", "batches"
_OPENING = re.compile(rb'\{"format": [0-9]+, "study": ("(?:[^"\\]|\\.)*"), ')
_LONGEST_OPENING = 10_000


def study(
    file: str | os.PathLike[str],
    *,
    output: str | os.PathLike[str] | None = None,
    games: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> Study:
    """Run a study file, or a shipped study by name, and write a table, a JSON document and a report.

    They go into the folder `output`, by default NAME-results. Finished batches are kept there, so a study that is
    stopped resumes, with the same result. `games` and `seed` take the place of the file's.
    """
    from importlib.metadata import version  # slow to import

    read = read_study(file)
    settings = Settings(games=games, seed=read.seed if seed is None else seed, workers=workers, progress=progress)
    planned = plans(read, settings)
    folder = _prepared(Path(f"{read.label}-results" if output is None else output), read.name)
    saved, keeper, parts = SavedBatches(folder / BATCHES), Keeper(), []
    with workers_for(settings.workers, cluster, saved) as pool:
        for plan in planned:
            comparison = plan.run(pool, keeper, families=len(planned))
            parts.append(Part(plan.title, plan.conditions, comparison, plan.experiment.show))
    found = Study(
        name=read.name,
        source=read.label,
        about=read.about,
        seed=settings.seed,
        version=version("ludograph"),
        parts=parts,
        folder=folder,
        reused=saved.reused,
    )
    write_pieces(folder / DOCUMENT, found.json_pieces())
    write_pieces(folder / TABLE, csv_pieces(found.sheet()))
    view(found, folder / REPORT)
    return found


def _prepared(folder: Path, name: str) -> Path:
    """Only what this study wrote before is replaced."""
    try:
        owner = _owner(folder / DOCUMENT)
        if owner not in (None, name):
            remedy = f"choose another with -o, or delete {DOCUMENT} there"
            raise LudographError(f"this folder holds the study {shown(owner)}; {remedy}.", place=str(folder))
        for file in () if owner or (folder / BATCHES).is_dir() else (TABLE, DOCUMENT, REPORT):
            if (folder / file).exists():
                raise LudographError(
                    "this file is not a study's own; choose another folder with -o.", place=str(folder / file)
                )
        (folder / BATCHES).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"cannot make the folder ({error.strerror}); choose another with -o."
        raise LudographError(message, place=str(folder)) from None
    return folder


def _owner(results: Path) -> str | None:
    try:
        with results.open("rb") as file:  # it may be too large to read whole
            if opening := _OPENING.match(file.read(_LONGEST_OPENING)):
                return str(json.loads(opening[1]))
        return str(json.loads(results.read_bytes())["study"])
    except (OSError, ValueError, LookupError, TypeError):
        return None
