"""From a study file to its comparisons. All is checked before any work is done."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import product

from ludograph.analysis.keeping import Keeper
from ludograph.analysis.result import Result
from ludograph.analysis.running.workers import Workers
from ludograph.analysis.settings import Settings
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, under, unknown
from ludograph.design.ablate import ablation
from ludograph.design.answers.comparison import Comparison
from ludograph.design.studies.schema import Experiment, StudyFile
from ludograph.design.sweep import check_some_playable, grid, swept
from ludograph.design.variants.factors import Factor, bare_key, read_factor
from ludograph.design.variants.parts import removals
from ludograph.design.variants.trials import Comparer, Trial
from ludograph.rules.edits.syntax import parse
from ludograph.rules.game import Game
from ludograph.rules.loading import built_in, is_built_in, load

_MOST_COMPARISONS = 1_000
_MATRIX_NODES = 500


@dataclass(frozen=True)
class Plan:
    """One comparison of a study: an experiment, on one of its games, under one set of conditions."""

    title: str
    experiment: Experiment
    conditions: Mapping[str, str]  # what tells it from the experiment's other comparisons
    pilot: Result  # of the base game
    settings: Settings
    variants: Sequence[Trial]
    factors: Sequence[Factor]  # to be swept

    def run(self, workers: Workers, keeper: Keeper, families: int) -> Comparison:
        experiment, pilot = self.experiment, self.pilot
        how = experiment.method, self.settings, workers
        comparer = Comparer(pilot.game, *how, whole=True, families=families, known_pilot=pilot, keeper=keeper)
        if experiment.ablate:
            return ablation(comparer, experiment.ablate, experiment.pairs, experiment.metrics)
        if self.factors:
            return swept(comparer, self.factors, experiment.metrics)
        return comparer.run(self.variants, experiment.metrics).comparison("compare")


def plans(study: StudyFile, settings: Settings) -> list[Plan]:
    """`settings.games`, if given, takes the place of what the file says."""
    found: list[Plan] = []
    keeper = Keeper()
    for number in range(len(study.experiments)):
        found += _of_experiment(study, number, settings, keeper, earlier=len(found))
    return found


def _of_experiment(study: StudyFile, number: int, settings: Settings, keeper: Keeper, earlier: int) -> Iterator[Plan]:
    """Factors are swept, unless there are variants or parts to remove: then each setting of them is a condition."""
    experiment = study.experiments[number]
    with study.blamed(number):
        if not settings.games:
            settings = replace(settings, games=experiment.games, precision=experiment.precision)
        settings = replace(settings, max_rounds=experiment.max_rounds)
        factors = [_factor(key, values) for key, values in _dotted(experiment.factors)]
        has_variants = bool(experiment.variants or experiment.changes or experiment.ablate)
        conditions, to_sweep = (grid(factors), []) if has_variants else ([Trial([])], factors)
        count = earlier + len(experiment.game) * len(experiment.agents or [""]) * len(conditions)
        limits.within(count, _MOST_COMPARISONS, "comparisons", "use fewer factors")
    loaded = lru_cache(1)(partial(_load, study))  # so that all conditions share one document
    cases = list(product(experiment.game, experiment.agents or [""], conditions))
    for done, (name, agents, condition) in enumerate(cases):
        if settings.progress and len(cases) > 1:
            settings.progress(done, len(cases))
        with study.blamed(number):
            base = _base(loaded(name), experiment, agents, condition)
            comparer, variants = (
                Comparer(base, experiment.method, settings, Workers(settings.workers)),
                _variants(base, experiment),
            )
            _check(comparer, experiment, variants, to_sweep)
        named = {"game": name} if len(experiment.game) > 1 else {}
        named |= {"agents": agents} if len(experiment.agents) > 1 else {}
        title = experiment.title or (f"Experiment {number + 1}" if len(study.experiments) > 1 else base.name)
        pilot = keeper.result(comparer.pilot)
        yield Plan(title, experiment, {**named, **condition.values}, pilot, settings, variants, to_sweep)


def _check(comparer: Comparer, experiment: Experiment, variants: Sequence[Trial], factors: Sequence[Factor]) -> None:
    if experiment.ablate:
        with under("ablate"):
            removals(comparer.base, experiment.ablate)
    with under("factors"):
        check_some_playable(comparer.base, trials := grid(factors))
    with under("show"):
        _check_matrix(comparer.base, experiment)
    with under("method" if experiment.method == "exact" else "agents" if experiment.agents else "game"):
        comparer.checked(())
    with under("metrics"):
        comparer.checked(experiment.metrics, None, [*variants, *trials])


def _load(study: StudyFile, name: str) -> Game:
    with under("game"):
        return built_in(name) if is_built_in(name.partition("@")[0], study.folder) else load(_beside(study, name))


def _base(game: Game, experiment: Experiment, agents: str, condition: Trial) -> Game:
    with under("edits"):
        game = game.edit(*experiment.edits)
    with under("players"):
        game = game.seated(experiment.players)
    with under("factors"):
        game = game.edit(*condition.edits)
    with under("agents"):
        varied = set(map(bare_key, condition.values))  # a factor comes before the key of its name
        rotate = None if "rotate" in varied else experiment.rotate
        return game.seated(None, None if "agents" in varied else agents or None, rotate)


def _beside(study: StudyFile, name: str) -> str:
    """A bare name that is no file stays as it is, so that the error lists the built-in games."""
    path = os.path.join(study.folder, name)  # noqa: PTH118 - a Path would drop the ./ that tells a file from a built-in
    stem = path.rpartition("@")[0] or path
    return path if "." in name or "/" in name or any(map(os.path.isfile, (path, stem, f"{stem}.toml"))) else name


def _variants(base: Game, experiment: Experiment) -> list[Trial]:
    found = []
    for at, name in enumerate(experiment.variants):
        for part in name.split("+"):
            if part not in base.variants:
                raise unknown(f"variant of {base.label}:", part, base.variants, ("variants", at))
        found.append(Trial([edit for part in name.split("+") for edit in base.file.variants[part].edits], name))
    for name, edits in experiment.changes.items():
        with under("changes", name):
            found.append(Trial([str(parse(edit)) for edit in edits], name))
    return found


def _dotted(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    """TOML reads `board.squares = [50, 60]` as a table in a table."""
    for key, value in table.items():
        yield from _dotted(value, f"{prefix}{key}.") if isinstance(value, Mapping) else [(prefix + key, value)]


def _factor(key: str, values: object) -> Factor:
    with under("factors", key):
        return read_factor(key, values)


def _check_matrix(game: Game, experiment: Experiment) -> None:
    if "matrix" in experiment.show:
        if game.kind != "track":
            raise LudographError(f"only a track game has a matrix to show, and {game.label} is none; take it out.")
        limits.within(len(game.board.nodes), _MATRIX_NODES, "squares for a matrix", "take it out of show")
