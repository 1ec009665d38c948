"""Telling LLVM which places cannot be the same, so that it need not read one again after writing another.

Each field of a record is a kind of place. All lists and working space are one kind, as a list may be reached through
several fields. A bare `s[...]` may be any of those, and an array none.
"""

from ludograph.rules.jit.records import Field

NEVER_CHANGES = "!0"
_ANY, _CELL, _ITEM, _ARRAY = "any", "cell", "item", "array"


class Aliasing:
    def __init__(self) -> None:
        self._notes = ["!{}", f'!{{!"{_ANY}"}}']
        self._kinds = {_ANY: 1}  # the number of each one's note. The note for using it follows.

    @property
    def text(self) -> str:
        return "\n".join(f"!{number} = {note}" for number, note in enumerate(self._notes))

    def of_array(self) -> str:
        """What to write after a load or a store."""
        return self._tag(_ARRAY, _ANY)

    def of_cell(self, field: Field | None) -> str:
        bare = self._tag(_CELL, _ANY)
        if field is None:
            return bare
        return self._tag(_ITEM if field.is_item else f"{field.offset} {field.name}", _CELL)

    def _tag(self, kind: str, within: str) -> str:
        if kind not in self._kinds:
            self._kinds[kind] = number = len(self._notes)
            self._notes += [f'!{{!"{kind}", !{self._kinds[within]}, i64 0}}', f"!{{!{number}, !{number}, i64 0}}"]
        return f", !tbaa !{self._kinds[kind] + 1}"
