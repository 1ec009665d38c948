"""The designer's work as it stands, with its past for undo and redo."""

from collections.abc import Callable
from typing import NamedTuple

_MOST_STEPS = 500


class Draft(NamedTuple):
    text: str  # of the game's file
    edits: tuple[str, ...] = ()  # that make the variant
    origin: str = ""  # the file's variant that they were opened from, or saved as


class History(NamedTuple):
    now: Draft
    past: tuple[Draft, ...] = ()
    future: tuple[Draft, ...] = ()

    def then(self, draft: Draft) -> "History":
        return self if draft == self.now else History(draft, (*self.past, self.now)[-_MOST_STEPS:])

    def undone(self) -> "History":
        return History(self.past[-1], self.past[:-1], (self.now, *self.future)) if self.past else self

    def redone(self) -> "History":
        return History(self.future[0], (*self.past, self.now), self.future[1:]) if self.future else self

    def throughout(self, change: Callable[[Draft], Draft]) -> "History":
        """For a change that is no step of the designer's, so that undo does not take it back."""
        return History(change(self.now), tuple(map(change, self.past)), tuple(map(change, self.future)))
