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
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel

from ludograph.rules.engine.schema import Hidable, PhaseTable
from ludograph.rules.map.schema import MapBoard, MapFile, Pieces
from ludograph.rules.track.schema import EDGE_RULES, Effect, Meeting, TrackBoard, TrackFile

Shape = dict[str, Any]

# A schema has a rule, or the name of something, as any text.
_RULES = """
    choose when do then wins cost until winners value set_up before_turn each_turn score tie_break standing define
    metrics forfeit enter again bust
"""
_NAMES = {"to": "place", "goal": "place", "draw": "deck", "roll": "deck", "holds": "deck", "refill": "zone"}
_NAMES |= {"phase": "phase", "action": "action", "prefer": "action", "agents": "agent", "dice": "die"}


@cache
def shape_of(model: type[BaseModel]) -> Shape:
    keys = {}
    for key, field in model.model_fields.items():
        shape = _of_type(field.annotation)
        if "values" not in shape:
            leaf = shape.get("any", shape)
            leaf |= {"rule": True} if key in _RULES.split() else {}
            shape |= {"names": _NAMES[key]} if key in _NAMES and "any" not in shape else {}
        if isinstance(field.default, bool | int | str) and field.default != "":
            shape["usual"] = json.dumps(field.default)
        keys[key] = shape | _beyond_types(model, key)
    return {"keys": keys}


def _of_type(annotation: Any) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation is bool or origin is Literal:
        return {"values": [*map(json.dumps, arguments or (True, False))]}
    if origin is dict:
        return {"any": _of_type(arguments[1])}
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return {**shape_of(annotation)}
    inner: Iterator[Shape] = map(_of_type, arguments[:1] if origin is Annotated else arguments)
    return {key: value for each in inner for key, value in each.items()}


def _beyond_types(model: type[BaseModel], key: str) -> Shape:
    """What is read by code, and not by a schema."""
    place, rule, flag = {"names": "place"}, {"rule": True}, _of_type(bool)
    drawn: Shape = {"label": {}, "color": {}, "pos": {}}
    if issubclass(model, Hidable) and key == "seen_by":
        return _of_type(Literal["all", "owner", "others", "nobody"])
    if (model, key) in ((TrackFile, "squares"), (TrackBoard, "legend")):
        square = drawn | {"effect": shape_of(Effect), "passing": rule} | shape_of(Meeting)["keys"]
        return {"any": {"keys": square}} | ({"called": "place"} if key == "squares" else {})
    if model in (TrackBoard, MapBoard) and key in ("track", "slides", "bridges"):
        ruled: Shape = {each: {} for each in sorted(EDGE_RULES)} | {"when": rule, "do": rule, "back": flag}
        own = ruled if model is TrackBoard else {"directed": flag, "owner": {}, "layers": {}, "direction": {}}
        return place | {"keys": {"from": place, "to": place, **own}}
    others: dict[tuple[type[BaseModel], str], Shape] = {
        (MapFile, "sites"): {"any": {"keys": drawn}, "called": "place"},
        (PhaseTable, "next"): {"names": "phase"},
        (TrackBoard, "start"): place,
        (Pieces, "start"): place,
    }
    return others.get((model, key), {})
