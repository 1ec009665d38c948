"""A study file: which games, variants, factors, agents and metrics make up its experiments."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from ludograph.boards.support.arguments import as_many
from ludograph.boards.support.errors import LudographError, under, unknown
from ludograph.rules.documents import Document
from ludograph.rules.schema import FileTable, Flag, check_format

_LIBRARY = Path(__file__).parent / "library"
_OWN_KEYS = ("format", "name", "about", "seed", "experiments")

Names = Annotated[list[str], BeforeValidator(as_many)]
Count = Annotated[int, Field(strict=True, ge=1)]


class Experiment(FileTable):
    title: str = ""
    game: Annotated[Names, Field(min_length=1)]
    edits: Names = []  # made in the base too
    variants: Names = []
    changes: dict[str, Names] = {}  # variants of the study's own: a name, and its edits
    ablate: Names = []
    pairs: Flag = False
    factors: dict[str, Any] = {}
    players: Count | None = None
    agents: Names = []  # each is a table of players: one agent for all seats, or one for each
    rotate: Flag | None = None
    metrics: Names = []
    show: Annotated[list[Literal["lengths", "matrix"]], BeforeValidator(as_many)] = []
    method: Literal["auto", "exact", "simulation"] = "auto"
    games: Annotated[Count, Field(le=10**12)] | None = None
    precision: Annotated[float, Field(strict=True, gt=0)] | None = None
    max_rounds: Count | None = None

    @model_validator(mode="after")
    def _check_one_question(self) -> Self:
        if self.ablate and (self.variants or self.changes):
            raise LudographError("ablate cannot go with variants; give each an experiment of its own.", ("ablate",))
        if self.pairs and not self.ablate:
            raise LudographError('pairs needs parts to remove; add a line such as ablate = "slide".', ("pairs",))
        for name, edits in self.changes.items():
            if not edits or name in self.variants:
                problem = "is also listed in variants; rename it" if edits else "has no edits; give it some"
                raise LudographError(f"the change {name} {problem}.", ("changes", name))
        return self


class _Head(FileTable):
    format: Literal[1]
    name: str = ""
    about: str = ""
    seed: Annotated[int, Field(strict=True, ge=0, lt=2**63)] = 0
    experiments: list[dict[str, Any]] = []


class StudyFile(NamedTuple):
    label: str
    folder: Path  # where the paths of games start
    document: Document
    name: str
    about: str
    seed: int
    experiments: list[Experiment]

    @contextmanager
    def blamed(self, number: int, *keys: str | int) -> Iterator[None]:
        """Errors raised inside are about this value of an experiment."""
        with _blamed(self.document, number), under(*keys):
            yield


def shipped() -> dict[str, Path]:
    return dict(sorted((path.stem, path) for path in _LIBRARY.glob("*.toml")))


def read_study(study: str | os.PathLike[str]) -> StudyFile:
    """A shipped study by name, or a file. Keys at the top are defaults for all its experiments."""
    text = os.fspath(study)
    own = next((Path(each) for each in (text, f"{text}.toml") if os.path.isfile(each)), None)  # noqa: PTH113
    if not (path := shipped().get(text, own)):
        if Path(text).suffix or Path(text).name != text:
            raise LudographError("there is no such file; check the path.", place=text)
        raise LudographError(f"{unknown('study', text, shipped()).message} Or give the path of a study file.")
    document = Document.read(path, str(path) if path == own else path.name)
    contents = document.contents
    with _blamed(document, None):
        check_format(contents)
        if "kind" in contents and "game" not in contents:
            raise LudographError(f'this is a game, not a study; a study file names it: game = "{path.name}".')
        for key in contents:
            if key not in (known := [*_OWN_KEYS, *Experiment.model_fields]):
                raise unknown("key", key, known, (key,))
        head = _Head.read({key: contents[key] for key in _OWN_KEYS if key in contents}, {})
    defaults = {key: value for key, value in contents.items() if key not in _OWN_KEYS}
    experiments = []
    for number, table in enumerate(head.experiments or [{}]):
        with _blamed(document, number):
            if isinstance((defaults | table).get("games"), str | list):
                raise LudographError("games is how many to simulate; name the games under game.", ("games",))
            experiments.append(Experiment.read(defaults | table, {}))
    return StudyFile(path.stem, path.parent, document, head.name or path.stem, head.about, head.seed, experiments)


@contextmanager
def _blamed(document: Document, number: int | None) -> Iterator[None]:
    try:
        yield
    except LudographError as error:
        path, tables = error.path, document.contents.get("experiments")
        if number is not None and tables and not (path and path[0] in document.contents.keys() - tables[number].keys()):
            path = ("experiments", number, *path)
        raise LudographError(str(error), place=document.place(path)) from None
