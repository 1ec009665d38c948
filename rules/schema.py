"""What every game file has, and how its tables are checked."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, ValidationInfo, model_validator

from ludograph.boards.board import Edge, Node, as_node, new_edge
from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath, LudographError, shown, under, unknown
from ludograph.rules.expressions import Scope, amount, evaluate, tidy, whole
from ludograph.rules.restrictions import split

FORMAT = 1

Agent = str | Callable[..., Any]
Agents = Agent | Sequence[Agent]


def read_name(value: object, parameters: Scope) -> Node:
    """A square's name, or an expression in parentheses that gives it."""
    if isinstance(value, str) and value.startswith("(") and value.endswith(")"):
        value = evaluate(value, parameters)
    if isinstance(value, bool) or not isinstance(value, int | str) or value == "":
        raise LudographError(f"{shown(value)} cannot name a square; use a whole number or text.")
    return as_node(value)


def written_name(node: Node) -> Node:
    """A name that would be taken for an expression or a run of squares is written as an expression that gives it."""
    return f"({node!r})" if isinstance(node, str) and re.fullmatch(r"\(.*\)|.*\d\.\..*", node, re.DOTALL) else node


def read_edge(kind: str, written: object, parameters: Scope, *, directed: bool = False) -> Edge:
    attributes: dict[str, Any] = {"directed": True} if directed else {}
    match written:
        case [source, target]:
            pass
        case {"from": source, "to": target, **rest}:
            attributes.update((str(key), value) for key, value in rest.items())
            if "weight" in attributes:
                attributes["weight"] = tidy(amount(attributes["weight"], parameters))
        case _:
            raise LudographError(f"cannot read the {kind} {shown(written)}; write [4, 14] or {{ from = 4, to = 14 }}.")
    return new_edge(kind, read_name(source, parameters), read_name(target, parameters), **attributes)


def written_as(form: Any) -> BeforeValidator:
    """What a file may have for a value that is read by code, and not by its model. Only editors go by it."""
    return BeforeValidator(lambda value: value, json_schema_input_type=form)


def _with_parameters(read: Any, form: Any) -> BeforeValidator:
    def validate(value: object, info: ValidationInfo) -> object:
        return read(value, info.context or {})

    return BeforeValidator(validate, json_schema_input_type=form)


Whole = Annotated[int, _with_parameters(whole, int | str)]
Amount = Annotated[Fraction, _with_parameters(amount, float | str)]
Name = Annotated[Node, _with_parameters(read_name, Node)]
Flag = Annotated[bool, Field(strict=True)]
Listed = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
Places = Annotated[Any, written_as(int | str | list[Node])]  # a count or a name, or a list of names
Roll = Annotated[Any, written_as(str | bool | list[float | str] | dict[str, float | str])]


class FileTable(BaseModel):
    """A table of a game file. Numbers in it may be expressions over the file's parameters."""

    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _reject_unknown_keys(cls, data: object) -> object:
        if isinstance(data, Mapping) and cls.model_config.get("extra") != "allow":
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


class PlaceTable(FileTable):
    """For editors: a square or site. Any other key is an attribute of the designer's."""

    model_config = ConfigDict(extra="allow")

    label: Any = None
    color: Any = None
    pos: tuple[float, float] | None = None


class EdgeTable(FileTable):
    """For editors: an edge that has attributes."""

    model_config = ConfigDict(extra="allow")

    source: Node = Field(alias="from")
    to: Node
    weight: Annotated[float, Field(ge=0)] | str | None = None


class VariantTable(FileTable):
    about: str = ""
    edits: list[str]


class BriefTable(FileTable):
    """What the designer wants of the game. `design/answers/brief.py` reads the texts."""

    targets: Annotated[list[str], Listed] = []
    avoid: Annotated[list[str], Listed] = []  # kinds of finding
    vary: Annotated[list[str], Listed] = []  # what `tune` may change, if not all numbers and the board


def agent_name(agent: Agent) -> str:
    return agent if isinstance(agent, str) else getattr(agent, "__name__", type(agent).__name__)


def agents_text(agents: Sequence[Agent]) -> str:
    """As `--agents` takes them."""
    return ",".join(map(agent_name, agents))


def agent_names(agents: Sequence[Agent]) -> list[str]:
    """By seat. Different functions with one name, such as two lambdas, are told apart by a number."""
    names = []
    for agent in agents:
        namesakes = [other for other in agents if agent_name(other) == agent_name(agent)]
        number = [other for at, other in enumerate(namesakes) if other not in namesakes[:at]].index(agent) + 1
        names.append(agent_name(agent) + (f"#{number}" if number > 1 else ""))
    return names


def _read_agents(written: object) -> list[Agent]:
    agents = split(written, ",") if isinstance(written, str) else [written] if callable(written) else written
    if not (isinstance(agents, Sequence) and agents and all(callable(a) or isinstance(a, str) for a in agents)):
        raise LudographError(
            f'cannot read the agents {shown(written)}; write one, or one for each seat: "greedy,random".'
        )
    return [agent.strip() if isinstance(agent, str) else agent for agent in agents]


class Seating(FileTable):
    """The rules that all kinds of game share."""

    players: Annotated[Whole, Field(ge=1, le=limits.PLAYERS)] = 1
    agents: Annotated[list[Any], BeforeValidator(_read_agents, json_schema_input_type=str | list[str])] = ["random"]
    rotate: Flag = False
    seconds_per_turn: Annotated[Amount, Field(gt=0)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _reject_range_of_players(cls, data: object) -> object:
        """As a sum, "2-4" would be -2."""
        written = data.get("players") if isinstance(data, Mapping) else None
        found = (
            re.fullmatch(r"([0-9]{1,2}) ?(?:-|\u2013|to) ?([0-9]{1,2})", written) if isinstance(written, str) else None
        )
        if found and int(found[1]) < int(found[2]) and "for_players" in cls.model_fields:
            remedy = f"write players = {found[1]}, and give the range as for_players = [{found[1]}, {found[2]}]"
            raise LudographError(f"players is one number, not {shown(written)}; {remedy}.", ("players",))
        return data

    @model_validator(mode="after")
    def _check_one_agent_a_seat(self) -> Self:
        if len(self.agents) not in (1, self.players):
            remedy = "name one for all seats, or one for each"
            raise LudographError(
                f"there are {len(self.agents)} agents for {self.players} seats; {remedy}.", ("agents",)
            )
        return self


class GameFile(FileTable):
    """The keys that all kinds of game share."""

    format: Literal[1]
    name: str
    kind: str
    about: str = ""
    credits: list[str] = []
    edits: list[str] = []
    parameters: Annotated[dict[str, Any], written_as(dict[str, float | str | bool])] = {}
    rules: Seating = Field(default_factory=Seating)
    variants: dict[str, VariantTable] = {}
    brief: BriefTable | None = None

    @classmethod
    def rule_names(cls) -> list[str]:
        rules: Any = cls.model_fields["rules"].annotation
        return list(rules.model_fields)

    @model_validator(mode="after")
    def _check_parameter_names(self) -> Self:
        for name in set(self.rule_names()).intersection(self.parameters):
            raise LudographError(f"{name} is the name of a rule; call the parameter otherwise.", ("parameters", name))
        return self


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
    if version == str(FORMAT):
        raise LudographError(f"the format is a number; write it without quotes: format = {FORMAT}", ("format",))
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
