"""What every game file has, and how its tables are checked."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, ValidationInfo, model_validator

from ludograph.boards.board import Node, as_node
from ludograph.boards.errors import KeyPath, LudographError, shown, under, unknown
from ludograph.rules.expressions import Scope, amount, evaluate, tidy, whole

FORMAT = 1


def read_name(value: object, parameters: Scope) -> Node:
    """A square's name, or an expression in parentheses that gives it."""
    if isinstance(value, str) and value.startswith("(") and value.endswith(")"):
        value = evaluate(value, parameters)
    if isinstance(value, bool) or not isinstance(value, int | str) or value == "":
        raise LudographError(f"{shown(value)} cannot name a square; use a whole number or text.")
    return as_node(value)


def _with_parameters(read: Any) -> BeforeValidator:
    def validate(value: object, info: ValidationInfo) -> object:
        return read(value, info.context or {})

    return BeforeValidator(validate)


Whole = Annotated[int, _with_parameters(whole)]
Amount = Annotated[Fraction, _with_parameters(amount)]
Name = Annotated[Node, _with_parameters(read_name)]
Flag = Annotated[bool, Field(strict=True)]


class Table(BaseModel):
    """A table of a game file. Numbers in it may be expressions over the file's parameters."""

    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _reject_unknown_keys(cls, data: object) -> object:
        if isinstance(data, Mapping):
            for key in data:
                if key not in cls.model_fields:
                    raise unknown("key", key, cls.model_fields, (key,))
        return data

    @classmethod
    def read(cls, data: object, parameters: Scope) -> Self:
        try:
            return cls.model_validate(data, context=parameters)
        except ValidationError as errors:
            raise _first_error(errors) from None


class Variant(Table):
    about: str = ""
    edits: list[str]


class GameFile(Table):
    """The keys that all kinds of game share."""

    format: Literal[1]
    name: str
    kind: str
    about: str = ""
    credits: list[str] = []
    edits: list[str] = []
    parameters: dict[str, Any] = {}
    variants: dict[str, Variant] = {}


def read_parameters(contents: Mapping[str, Any]) -> Scope:
    """The file's parameters as numbers. Each may use those before it."""
    table = contents.get("parameters")
    parameters: dict[str, Any] = {}
    for name, value in table.items() if isinstance(table, Mapping) else ():
        with under("parameters", name):
            if not name.isidentifier():
                raise LudographError(f"{shown(name)} cannot name a parameter; use letters, digits and underscores.")
            parameters[name] = value if isinstance(value, bool) else tidy(amount(value, parameters))
    return parameters


def check_format(contents: Mapping[str, Any]) -> None:
    version = contents.get("format")
    if version is None:
        raise LudographError(f"the key format is missing; start the file with the line: format = {FORMAT}")
    if version != FORMAT or isinstance(version, bool):
        message = f"this Ludograph reads format {FORMAT}, not {shown(version)}; correct the line or upgrade Ludograph."
        raise LudographError(message, ("format",))


_EXPECTED = {
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "list_type": "a list in [brackets]",
    "tuple_type": "a list in [brackets]",
    "dict_type": "a table",
    "model_type": "a table",
}


def _first_error(errors: ValidationError) -> LudographError:
    error = errors.errors()[0]
    path: KeyPath = error["loc"]
    key = ".".join(part for part in path if isinstance(part, str))
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, LudographError):
        return LudographError(f"in {key}, {cause.message}" if key else cause.message, (*path, *cause.path))
    if error["type"] == "missing":
        return LudographError(f"{key} is missing or incomplete; add it.", path)
    expected = _EXPECTED.get(error["type"]) or error["msg"].split(" should be ")[-1]
    if expected == error["msg"]:
        return LudographError(f"{key} is {shown(error['input'])}: {expected.lower()}.", path)
    return LudographError(f"{key or 'this'} is {shown(error['input'])}, but it must be {expected}.", path)
