"""Tools as OpenAI's models read them: as TypeScript types."""

import json
from typing import Any

_SHOWN_AS_TYPE = {
    "type",
    "properties",
    "required",
    "items",
    "enum",
    "anyOf",
    "oneOf",
    "description",
}
_NOT_SHOWN = {"additionalProperties", "$schema", "$defs", "definitions", "$ref"}


def function_type(name: str, description: str, schema: dict[str, Any]) -> str:
    """Return the declaration of one function."""
    argument = f"_: {_type_of(schema)}" if schema.get("properties") else ""
    definitions = {**schema.get("$defs", {}), **schema.get("definitions", {})}
    # A definition is written out at each place that refers to it.
    written = json.dumps(schema)
    referred = (
        f"{_comment(each)}{_type_of(each)}\n" * max(written.count(f'/{key}"'), 1)
        for key, each in definitions.items()
    )
    notes = _comment({"description": description}) + _comment(schema)
    return f"{notes}type {name} = ({argument}) => any;\n\n{''.join(referred)}"


def _type_of(schema: Any) -> str:
    if not isinstance(schema, dict):
        return "any"
    if "enum" in schema:
        return " | ".join(json.dumps(value, ensure_ascii=False) for value in schema["enum"])
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(_comment(choice) + _type_of(choice) for choice in choices)
    if "properties" in schema:
        required = schema.get("required", ())
        fields = (
            f"{_comment(field)}{name}{'' if name in required else '?'}: {_type_of(field)},\n"
            for name, field in schema["properties"].items()
        )
        return f"{{\n{''.join(fields)}}}"
    if "items" in schema:
        return f"{_comment(schema['items'])}{_type_of(schema['items'])}[]"
    return str(schema.get("type", "any"))


def _comment(schema: Any) -> str:
    """Return a schema's description and constraints, a line each."""
    if not isinstance(schema, dict):
        return ""
    lines = str(schema.get("description", "")).splitlines()
    lines += (
        f"{key}: {value}" for key, value in schema.items() if key not in _SHOWN_AS_TYPE | _NOT_SHOWN
    )
    return "".join(f"// {line}\n" for line in lines)
