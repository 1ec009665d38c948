"""Finished work, kept on disk so that a study can resume.

Each game has one file of JSON lines, named by a fingerprint of the game and the settings, so nothing is ever
answered from the work of another. Lines are only appended. One that a crash cut short is passed over, and done again.
"""

import json
import math
import re
import threading
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ludograph.analysis.running.jobs import Outage, digest
from ludograph.analysis.sampling.batches import Tally
from ludograph.analysis.sampling.simulation import LARGEST_TEAM

FORMAT = 1
_PIECE = re.compile(rb'"piece": ?"([^"]*)"')


class SavedBatches:
    """Any number of threads may share it."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, threading.Lock()
        self._earlier: dict[str, int] = {}  # by game, the bytes of its file that came from earlier runs
        self._spans = lru_cache(LARGEST_TEAM)(self._find_spans)
        self.reused = 0  # how many pieces came from an earlier run

    def get(self, game: str, piece: str) -> Any:
        """None if it is not there."""
        with self._lock:
            spans = self._spans(game).get(piece, [])
        for start, size in reversed(spans):
            with suppress(OSError, ValueError, LookupError, TypeError), self._path(game).open("rb") as file:
                file.seek(start)
                record = json.loads(file.read(size))
                if record["format"] == FORMAT and record["check"] == digest(game, piece, record["work"]):
                    with self._lock:
                        self.reused += 1
                    return record["work"]
        return None

    def put(self, game: str, piece: str, work: object) -> None:
        record = {"format": FORMAT, "piece": piece, "check": digest(game, piece, work), "work": work}
        try:
            # The line break comes first, in case the last line was cut short.
            with self._lock, self._path(game).open("ab") as file:
                file.write(b"\n" + json.dumps(record, separators=(",", ":")).encode())
        except OSError as error:
            raise Outage(f"cannot save to {self._folder} ({error.strerror}); make room, and run it again.") from None

    def _path(self, game: str) -> Path:
        return self._folder / f"{game}.jsonl"

    def _find_spans(self, game: str) -> dict[str, list[tuple[int, int]]]:
        """Where the lines of each piece are. The lines themselves, of many games, would not fit in memory."""
        spans: dict[str, list[tuple[int, int]]] = {}
        start = 0
        with suppress(OSError), self._path(game).open("rb") as file:
            for line in file:
                if start < self._earlier.get(game, math.inf) and (piece := _PIECE.search(line)):
                    spans.setdefault(piece[1].decode(errors="replace"), []).append((start, len(line)))
                start += len(line)
        self._earlier.setdefault(game, start)
        return spans


def as_lists(tally: Tally) -> dict[str, Any]:
    return {name: [counts.dtype.name, counts.tolist()] for name, counts in tally.items()}


def as_tally(lists: dict[str, Any]) -> Tally:
    return {name: np.array(counts, dtype=kind) for name, (kind, counts) in lists.items()}
