"""Finished work, kept on disk so that a study can resume.

Each game has one file of JSON lines, named by a fingerprint of the game and the settings, so nothing is ever
answered from the work of another. Lines are only appended. One that a crash cut short is passed over, and done again.
"""

import json
import threading
from pathlib import Path
from typing import Any

import numpy as np

from ludograph.analysis.running.jobs import Outage, digest
from ludograph.analysis.sampling.batches import Tally

FORMAT = 1


class SavedBatches:
    """Any number of threads may share it."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, threading.Lock()
        self._lines: dict[str, dict[str, bytes]] = {}
        self.reused = 0  # how many pieces came from an earlier run

    def get(self, game: str, piece: str) -> Any:
        """None if it is not there."""
        with self._lock:
            if game not in self._lines:
                self._lines[game] = self._read(game)
            line = self._lines[game].get(piece)
            self.reused += line is not None
        return line and json.loads(line)["work"]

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

    def _read(self, game: str) -> dict[str, bytes]:
        try:
            lines = self._path(game).read_bytes().splitlines()
        except OSError:
            return {}
        found = {}
        for line in lines:
            try:
                record = json.loads(line)
                if record["format"] == FORMAT and record["check"] == digest(game, record["piece"], record["work"]):
                    found[record["piece"]] = line
            except (ValueError, LookupError, TypeError):
                continue
        return found


def as_lists(tally: Tally) -> dict[str, Any]:
    return {name: [counts.dtype.name, counts.tolist()] for name, counts in tally.items()}


def as_tally(lists: dict[str, Any]) -> Tally:
    return {name: np.array(counts, dtype=kind) for name, (kind, counts) in lists.items()}
