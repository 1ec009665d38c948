"""Which keys each table of a game file takes, and which values each key, for the editor. It is read from the schemas.

A shape has any of these. A list has the shape of its items.

    keys     the shape of each key of a table
    any      the shape under a key that the designer names
    called   which of the game's names such a key may be
    values   as they are written in the file
    names    which of the game's names the value may be
    rule     true if its text is a rule
    usual    its default, as it is written
"""

import json
from collections.abc import Iterator
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator
from pydantic_core import PydanticUndefined

from ludograph.rules.engine.schema import PhaseTable
from ludograph.rules.map.schema import MapBoard, MapFile, Pieces
from ludograph.rules.track.schema import TrackBoard, TrackFile

Shape = dict[str, Any]

# A schema has a rule, or the name of something, as any text.
_RULES = """
    choose when do then wins cost until winners value set_up before_turn each_turn score tie_break standing define
    metrics passing forfeit enter again bust
"""
_NAMES = {
    "from": "place",
    "to": "place",
    "goal": "place",
    "draw": "deck",
    "roll": "deck",
    "holds": "deck",
    "refill": "zone",
}
_NAMES |= {"phase": "phase", "action": "action", "prefer": "action", "agents": "agent", "dice": "die"}
_NAMES_IN: dict[tuple[type[BaseModel], str], Shape] = {
    **{(TrackBoard, key): {"names": "place"} for key in ("start", "track", "slides", "bridges")},
    (MapBoard, "bridges"): {"names": "place"},
    (Pieces, "start"): {"names": "place"},
    (PhaseTable, "next"): {"names": "phase"},
    (TrackFile, "squares"): {"called": "place"},
    (MapFile, "sites"): {"called": "place"},
}


@cache
def shape_of(model: type[BaseModel]) -> Shape:
    keys = {}
    for name, field in model.model_fields.items():
        key, shape = field.alias or name, _of_type(field.rebuild_annotation())
        if "values" not in shape:
            leaf = shape.get("any", shape)
            leaf |= {"rule": True} if key in _RULES.split() else {}
            shape |= {"names": _NAMES[key]} if key in _NAMES and "any" not in shape else {}
        if isinstance(field.default, bool | int | str) and field.default != "":
            shape["usual"] = json.dumps(field.default)
        keys[key] = shape | _NAMES_IN.get((model, key), {})
    return {"keys": keys}


def _of_type(annotation: Any) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    for each in arguments if origin is Annotated else ():
        if isinstance(each, BeforeValidator) and each.json_schema_input_type is not PydanticUndefined:
            return _of_type(each.json_schema_input_type)
    if annotation is bool or origin is Literal:
        return {"values": [*map(json.dumps, arguments or (True, False))]}
    if origin is dict:
        return {"any": _of_type(arguments[1])}
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return {**shape_of(annotation)}
    if str in arguments and origin in (Union, UnionType):  # true and false are no help where any text will do
        arguments = tuple(each for each in arguments if each is not bool and get_origin(each) is not dict)
    inner: Iterator[Shape] = map(_of_type, arguments[:1] if origin is Annotated else arguments)
    return {key: value for each in inner for key, value in each.items()}
