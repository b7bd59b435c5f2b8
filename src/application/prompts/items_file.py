"""Ranked items as JSON Lines."""

import json

from attrs import fields_dict

from ...domain.base.errors import ArgumentError, InputError
from ...domain.prompts.assembly import ContextItem


def parse_items(text: str) -> dict[int, ContextItem]:
    """The items in `text`, by line number. Blank lines and further keys are passed over."""
    lines = enumerate(text.split("\n"), 1)
    return {number: _item(line, number) for number, line in lines if line.strip()}


def _item(line: str, number: int) -> ContextItem:
    try:
        record = json.loads(line)
        given = {
            key: record[key] for key in fields_dict(ContextItem) if record.get(key) is not None
        }
        return ContextItem(**given)
    except ArgumentError as error:
        cause = str(error)
    except (ValueError, RecursionError, OverflowError):
        cause = "it is not valid JSON. Write one object on each line."
    except (TypeError, AttributeError):
        cause = 'it must be an object with "source" and "content".'
    raise InputError(f"has a fault on line {number}: {cause}")
