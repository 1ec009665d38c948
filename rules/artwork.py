"""The keys of [layout] that put a designer's own picture under a board."""

from typing import Self

from pydantic import model_validator

from ludograph.boards.support.errors import LudographError
from ludograph.rules.schema import FileTable


class Artwork(FileTable):
    picture: str = ""  # its path from the game file's folder
    picture_box: tuple[float, float, float, float] | None = None  # without it, positions are the picture's pixels

    @model_validator(mode="after")
    def _check_box(self) -> Self:
        if self.picture_box:
            left, top, right, bottom = self.picture_box
            if not (left < right and top < bottom):
                message = "picture_box is empty; write [left, top, right, bottom], where y runs down."
                raise LudographError(message, ("picture_box",))
        return self
