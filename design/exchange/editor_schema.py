"""A JSON Schema of the game file, by which editors complete and check it. It is made from the models.

It lies beside the game files that point to it, so it needs no internet, and moves with their folder.
"""

import json
import os
import re
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.files import check_free, read_text, with_line_ends_of, write_text
from ludograph.rules.loading import KINDS
from ludograph.rules.schema import Listed

NAME = "ludograph.schema.json"
_POINTER = f"#:schema ./{NAME}\n\n"  # as Taplo and Tombi read it
OPENING = '{"$comment": "Written by Ludograph, which keeps it up to date.'
_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum"}
_DESCRIPTIONS = Path(__file__).with_name("keys.toml")


def write_new_game(path: Path, text: str) -> None:
    """Write a game file that is not there yet, and that points to the schema, with the schema beside it."""
    check_free(path)
    write_text(path, "".join(split_pointer(text)))
    beside = path.with_name(NAME)
    with suppress(LudographError):  # the game is written, and works without it
        if not os.path.lexists(beside) or read_text(beside).startswith(OPENING):
            write_text(beside, schema_text())


def split_pointer(text: str) -> tuple[str, str]:
    """The first line of a game file, which points to its schema, and the rest. A file that has none gets ours."""
    own = re.match(r"#:schema.*\n(\r?\n)?", text)
    return (own[0], text[own.end() :]) if own else (with_line_ends_of(text, _POINTER), text)


@cache
def schema_text() -> str:
    """Editors check by `if`, which gives an error at the very key, and complete by `anyOf`, which never fails."""
    models = {kind: game.schema for kind, game in KINDS.items()}
    refs, found = models_json_schema(
        [(model, "validation") for model in models.values()],
        ref_template="#/definitions/{model}",
        schema_generator=_ForToml,
    )
    files = {kind: refs[model, "validation"] for kind, model in models.items()}
    shared = found["$defs"][models["track"].__name__]["properties"]
    schema = {
        "$comment": "Written by Ludograph, which keeps it up to date. To keep changes of your own, remove this line.",
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Ludograph game file",
        "type": "object",
        "required": ["format", "name", "kind"],
        "properties": {"kind": {"enum": [*files], "description": shared["kind"]["description"]}},
        "additionalProperties": True,  # or Tombi would warn of all other keys
        "allOf": [
            {"if": {"required": ["kind"], "properties": {"kind": {"const": kind}}}, "then": file}
            for kind, file in files.items()
        ],
        "anyOf": [*files.values(), {}],
        "definitions": found["$defs"],
    }
    return "{" + json.dumps(schema, indent=1).lstrip("{\n ") + "\n"  # git may change line ends, so OPENING has none


class _ForToml(GenerateJsonSchema):
    """TOML has no null, and its editors know no later draft than the seventh."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._descriptions = tomllib.loads(read_text(_DESCRIPTIONS))

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        """pydantic leaves the bounds of a number that may be an expression under its own names for them."""
        return {_BOUNDS.get(key, key): value for key, value in super().generate_inner(schema).items()}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        usual, found = schema.get("default"), self.generate_inner(schema["schema"])
        return found | {"default": usual} if isinstance(usual, int | str) and usual != "" else found

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        found = super().tuple_schema(schema)
        if items := found.pop("prefixItems", None):  # which are all of one type
            found["items"] = items[0]
        return found

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        found = super().function_before_schema(schema)
        return self._either([found["items"], found]) if schema["function"]["function"] is Listed.func else found

    def union_schema(self, schema: core_schema.UnionSchema) -> JsonSchemaValue:
        found = super().union_schema(schema)
        return self._either(found["anyOf"]) if found.keys() == {"anyOf"} else found

    def _either(self, choices: list[JsonSchemaValue]) -> JsonSchemaValue:
        """As a list of types where that says the same, since Taplo offers a key once for each choice of `anyOf`."""
        if any("type" not in each or "enum" in each for each in choices):
            return {"anyOf": choices}
        types = [
            name for each in choices for name in (each["type"] if isinstance(each["type"], list) else [each["type"]])
        ]
        if len(set(types)) < len(types):
            return {"anyOf": choices}
        return {key: value for each in choices for key, value in each.items()} | {"type": types}

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        model: type[BaseModel] = schema["cls"]
        found = super().model_schema(schema)
        table = {key: value for key, value in found.items() if key not in ("title", "description")}
        table["additionalProperties"] = model.model_config.get("extra") == "allow"
        texts: dict[str, str] = {}
        for each in reversed(model.__mro__):
            texts |= self._descriptions.get(each.__name__, {})
        for key, value in found["properties"].items():
            # The seventh draft ignores whatever stands beside a reference.
            table["properties"][key] = {"description": texts[key]} | ({"allOf": [value]} if "$ref" in value else value)
        return table
