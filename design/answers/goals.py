"""What a designer wants: a metric as low or as high as can be, targets to meet, or both."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ludograph.analysis.result import Estimate, Result
from ludograph.boards.support.arguments import as_many
from ludograph.boards.support.arrays import Numbers
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.answers.metric_patterns import is_share

_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?\s*%?"
_TARGET = re.compile(rf"([^<>=]+?)\s*(<=|>=|==?|<|>)\s*({_NUMBER})(?:\s*(?:\+-|±)\s*({_NUMBER}))?")
_TOLERANCE, _SHARE_TOLERANCE = 0.01, 0.001
_NARROW = 0.1  # of the target, or of all games for a share
_ROUNDING = 1e-9


class Target(NamedTuple):
    metric: str
    relation: str  # =, <=, >=, < or >
    value: float
    tolerance: float  # of =

    @classmethod
    def read(cls, text: str) -> "Target":
        found = _TARGET.fullmatch(text.strip()) if isinstance(text, str) else None
        if not found or not all(math.isfinite(_number(each)) for each in found.groups()[2:] if each):
            forms = 'length.mean=30, length.mean=30+-0.5 or "length.q90<=49", with quotes round < and >'
            raise LudographError(f"write it like {forms}.", place=f"target {shown(text)}")
        metric, value, usual = found[1], _number(found[3]), _SHARE_TOLERANCE if is_share(found[1]) else _TOLERANCE
        if is_share(metric) and not 0 <= value <= 1:
            raise LudographError(f"{metric} is a share; write 0.5 or 50%.", place=f"target {shown(text)}")
        return cls(metric, found[2].replace("==", "="), value, abs(_number(found[4])) if found[4] else usual)

    def distance(self, values: Numbers) -> Numbers:
        """How far these lie on the wrong side, as a share of the target. It is negative where there is room."""
        apart = (values - self.value) / self._scale
        return np.asarray(abs(apart) if self.relation == "=" else apart if "<" in self.relation else -apart)

    def miss(self, values: Numbers) -> Numbers:
        """0 where it is met."""
        allowed = {"=": self.tolerance / self._scale + _ROUNDING, "<": -_ROUNDING, ">": -_ROUNDING}
        return np.asarray(np.maximum(self.distance(values) - allowed.get(self.relation, _ROUNDING), 0))

    def is_met(self, found: Estimate) -> bool:
        """Play cannot show that a figure equals a number, so a narrow interval within the tolerance meets =."""
        value, low, high = found
        if low is not None and high is not None and self.relation == "=" and high - low <= _NARROW * self._scale:
            value = min(max(self.value, low), high)
        return value is not None and not self.miss(np.array(value))

    def is_settled(self, found: Estimate) -> bool:
        """Whether the verdict is the same all over the interval."""
        return len({self.is_met(Estimate(end)) for end in found} | {self.is_met(found)}) == 1

    @property
    def _scale(self) -> float:
        return 1 if is_share(self.metric) else abs(self.value) or 1


@dataclass(frozen=True)
class Goal:
    """Targets come first. Among the candidates that meet them, the objective decides."""

    objective: str = ""
    sign: int = 1  # 1 to minimize the objective, and -1 to maximize it
    targets: tuple[Target, ...] = ()
    frugal: bool = False  # whether, with no objective, fewer edits are better than a closer fit

    @classmethod
    def read(cls, minimize: str | None, maximize: str | None, targets: str | Sequence[str]) -> "Goal | None":
        if minimize and maximize:
            raise LudographError("--minimize and --maximize cannot go together; turn one of them into a --target.")
        read = tuple(map(Target.read, as_many(targets)))
        goal = cls(minimize or maximize or "", -1 if maximize else 1, read)
        if wild := [metric for metric in goal.metrics if "*" in metric]:
            raise LudographError(f"a goal needs one metric, and {shown(wild[0])} stands for many; name it in full.")
        return goal if goal.metrics else None

    @classmethod
    def required(cls, minimize: str | None, maximize: str | None, targets: str | Sequence[str]) -> "Goal":
        if goal := cls.read(minimize, maximize, targets):
            return goal
        raise LudographError("there is no goal; add --minimize METRIC, --maximize METRIC or --target length.mean=30.")

    @property
    def metrics(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [self.objective, *(target.metric for target in self.targets)])))

    def costs(self, scores: Mapping[str, Numbers]) -> tuple[Numbers, Numbers]:
        """By how much each candidate misses the targets, and what decides between equals. Less is better."""
        miss = sum((target.miss(scores[target.metric]) for target in self.targets), 0 * scores[self.metrics[0]])
        if self.objective:
            preference = self.sign * scores[self.objective]
        else:
            deciding = [target for target in self.targets if target.relation == "="] or self.targets
            preference = np.max([target.distance(scores[target.metric]) for target in deciding], axis=0)
        undefined = np.isnan(miss + preference)
        return np.where(undefined, np.inf, miss), np.where(undefined, np.inf, preference)

    def cost(self, result: Result) -> tuple[float, float]:
        miss, preference = self.costs({name: np.array([number]) for name, number in self.scores(result).items()})
        return 0 if self.is_met(result) and math.isfinite(miss[0]) else float(miss[0]), float(preference[0])

    def scores(self, result: Result) -> dict[str, float]:
        values = {metric: result.metrics.get(metric, Estimate()).value for metric in self.metrics}
        return {metric: math.nan if value is None else float(value) for metric, value in values.items()}

    def is_met(self, result: Result) -> bool:
        return all(target.is_met(result.metrics.get(target.metric, Estimate())) for target in self.targets)


def _number(text: str) -> float:
    return float(text.rstrip("% ")) / (100 if text.endswith("%") else 1)
