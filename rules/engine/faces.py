"""Dice and decks as records."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

from ludograph.rules.chance import Dice, extremes, whole_weights
from ludograph.rules.engine.records import Chance, Face
from ludograph.rules.jit.image import varying


def dice_faces(dice: Dice, written: object, *, told_apart: bool) -> list[Face]:
    """With `told_apart`, a throw of several dice is split by its highest and lowest die."""
    if told_apart and (split := extremes(written)):
        return [
            new_face(f"roll {throw.total} ({high} and {low})", chance, throw.facts, high=high, low=low)
            for (throw, high, low), chance in split.items()
        ]
    return [new_face(throw.name, chance, throw.facts) for throw, chance in dice.items()]


def new_face(name: str, chance: Fraction, facts: Any, **more: Any) -> Face:
    roll = facts["roll"] or 0
    seen = {"roll": roll, "double": facts["double"], "card": facts["card"] or "", "high": roll, "low": roll}
    return Face(name=name, chance=chance, facts=facts, **seen | more)


def fill(chance: Chance, faces: Sequence[Face]) -> None:
    """Cards stay out of the deck if the faces have copies."""
    chance.faces, chance.even = list(faces), len({face.chance for face in faces}) == 1
    chance.weights = whole_weights([face.chance for face in faces])
    chance.left = [varying(face.copies, 0, face.copies) for face in faces if face.copies]
    for face, running in zip(faces, accumulate(chance.weights), strict=True):
        face.running = running
