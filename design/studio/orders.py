"""What the page may ask for: the methods of a room that are marked as orders."""

from collections.abc import Callable
from functools import cache
from inspect import Parameter, signature
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, create_model

Method = TypeVar("Method", bound=Callable[..., Any])
_ORDERS: set[Callable[..., Any]] = set()


def order(method: Method) -> Method:
    """Makes it the route POST /ROOM/METHOD. It may return a dict for the reply."""
    _ORDERS.add(method)
    return method


def orders_of(room: object) -> dict[str, Callable[..., Any]]:
    names = (name for name, member in vars(type(room)).items() if callable(member) and member in _ORDERS)
    return {name: getattr(room, name) for name in names}


def keywords(method: Any, body: bytes) -> dict[str, Any]:
    """Read from JSON, and checked by the annotations of a room's method."""
    return vars(_model(method.__func__).model_validate_json(body))


@cache
def _model(function: Callable[..., Any]) -> type[BaseModel]:
    _, *parameters = signature(function, eval_str=True).parameters.values()
    fields: dict[str, Any] = {
        each.name: (each.annotation, ... if each.default is Parameter.empty else each.default) for each in parameters
    }
    config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)
    return create_model(function.__name__, __config__=config, **fields)
