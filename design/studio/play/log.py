"""What has happened lately, as each viewer may be told it."""

from collections import defaultdict
from typing import Any

from ludograph.design.studio.play.playthrough import Playthrough
from ludograph.design.views.scene.story import told
from ludograph.rules.engine.position import is_setting_up

_STEPS = 60  # a replay goes further back

Line = dict[str, Any]


class Log:
    def __init__(self, played: Playthrough) -> None:
        self._played = played
        self._told: defaultdict[int | None, dict[int, list[Line]]] = defaultdict(dict)

    def lines(self, viewer: int | None, count: int) -> list[Line]:
        """After so many steps. Each has the `step` that it tells of and its `turn`, and a throw or draw `isLuck`."""
        known, steps = self._told[viewer], range(max(1, count - _STEPS + 1), count + 1)
        self._told[viewer] = {step: known[step] if step in known else self._tell(viewer, step) for step in steps}
        return [line for lines in self._told[viewer].values() for line in lines]

    def rewind(self, count: int) -> None:
        for viewer, known in self._told.items():
            self._told[viewer] = {step: lines for step, lines in known.items() if step <= count}

    def _tell(self, viewer: int | None, step: int) -> list[Line]:
        before, position = self._played.after(step - 1), self._played.after(step)
        lines = [{**line, "step": step, "turn": before.turns} for line in told(before, position, viewer)]
        if lines and before.by_chance and not is_setting_up(before):
            lines[0]["isLuck"] = True
        return lines
