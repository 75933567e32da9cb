"""A form, as the model is shown it and as its reply is read."""

import json
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from sourcebook.records.base import explain

F = TypeVar("F", bound=BaseModel)
Schema = dict[str, Any]

LONGEST_REASON = 400  # Characters. A long list with one fault in each item would fill the window.


def with_outline(instructions: str, form: type[BaseModel]) -> str:
    """Most servers hold a reply to the schema but never show it to the model. An outline is far shorter than it."""
    return f"{instructions}\n\nReply with one line of JSON: {outline_of(form)}".lstrip()


@cache
def outline_of(form: type[BaseModel]) -> str:
    schema = form.model_json_schema()
    return _outline(schema, schema.get("$defs", {}))


@cache
def schema_of(form: type[BaseModel]) -> Schema:
    """The JSON Schema without its words, which the outline carries."""
    return _bare(form.model_json_schema())


def read_reply(text: str, form: type[F]) -> tuple[F | None, str | None]:
    """The filled form, or why there is none. Fences, thoughts and remarks around the object are left out."""
    if not text.lstrip().startswith("{"):
        text = text.rpartition("</think>")[2]
    if "{" not in text:
        return None, "the reply holds no JSON object"
    try:
        filled, _ = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))
        return form.model_validate_json(json.dumps(filled)), None
    except ValidationError as error:
        return None, explain(error)[:LONGEST_REASON]
    except (ValueError, RecursionError) as error:
        return None, f"the reply is not valid JSON: {error}"


def _outline(node: Schema, named: dict[str, Schema]) -> str:
    if "$ref" in node:
        name = node["$ref"].rpartition("/")[2]
        return _outline(named[name], {**named, name: {"type": "object"}})  # A form may contain itself.
    if options := node.get("anyOf") or node.get("oneOf"):
        return "|".join(_outline(option, named) for option in options)
    if values := [node["const"]] if "const" in node else node.get("enum"):
        return "|".join(json.dumps(value, ensure_ascii=False) for value in values)
    if "properties" in node:
        fields = (
            f'"{name}": {_outline(each, named)}' + (f" ({each['description']})" if "description" in each else "")
            for name, each in node["properties"].items()
        )
        return "{" + ", ".join(fields) + "}"
    if node.get("type") == "array":
        items = node.get("prefixItems") or [node.get("items", {})]
        return "[" + ", ".join(_outline(item, named) for item in items) + "]"
    return node.get("format") or node.get("type", "any")


def _bare(node: Any) -> Any:
    if isinstance(node, list):
        return [_bare(item) for item in node]
    if not isinstance(node, dict):
        return node
    return {
        key: {name: _bare(each) for name, each in value.items()} if key in ("properties", "$defs") else _bare(value)
        for key, value in node.items()
        if key not in ("title", "description", "default")
    }
