"""A Jupyter notebook: its cells in order, each with the text that it printed."""

import json
import re
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from ....domain.base.errors import InputError
from ....domain.base.text.surrogates import well_formed
from ....domain.model.document import Document
from ....domain.reading.content.conservation import OwnText
from ....domain.reading.content.ledger import Ledger
from ....domain.reading.content.parts import Code, Part
from ..input_file import InputFile
from ..reader import read_text
from ..refusals import AS_TEXT, damaged, too_deep
from .markdown import read_markdown

_COLOUR = re.compile(r"\x1b\[[\d;?]*+[A-Za-z]")
_OVERWRITTEN = re.compile(r"^[^\n]*\r(?=[^\r\n])", re.MULTILINE)
_STAND_IN = re.compile(r"<[^\n]*>\s*")
_LANGUAGE = re.compile(r"[\w+#-]{1,20}")
_BELOW_ANY_HEADING = 6


def read(file: InputFile) -> Document:
    """The file as a notebook. Nothing in it is run."""
    try:
        notebook = file.once(_parsed)
        if "cells" not in notebook and "worksheets" in notebook:
            raise InputError(
                "is a notebook in the format before 4. Open it and save it again.", "unsupported"
            )
        return _read(notebook)
    except RecursionError:
        raise too_deep(AS_TEXT) from None
    except (ValueError, TypeError, KeyError, AttributeError):
        raise damaged("notebook") from None


def own_text(file: InputFile) -> Iterator[OwnText]:
    """The source and the plain output of each cell."""
    for number, cell in enumerate(file.once(_parsed)["cells"], 1):
        text = _COLOUR.sub("", "".join(_strings(cell)))
        yield OwnText(f"cell {number}", well_formed(text, ""))


def _parsed(file: InputFile) -> Any:
    return json.loads(file.text)


def _read(notebook: dict[str, Any]) -> Document:
    ledger, settings = Ledger(), notebook.get("metadata") or {}
    named = settings.get("language_info", {}).get("name") or ""
    language = named if _LANGUAGE.fullmatch(named) else ""
    if widgets := settings.get("widgets"):
        ledger.count("widget_state", json.dumps(widgets))
    parts: list[Part] = []
    for number, cell in enumerate(notebook["cells"], 1):
        source, label = _text(cell.get("source", "")), f"cell {number}"
        if cell["cell_type"] == "markdown":
            parts.append(ledger.embed(read_markdown(source), label))
        else:
            parts.append(Code(source, language if cell["cell_type"] == "code" else ""))
        for attachment in (cell.get("attachments") or {}).values():
            _count_forms(attachment, ledger)
        for output in cell.get("outputs") or ():
            parts += _output(output, label, ledger)
    title = settings.get("title")
    return evolve(ledger.close(parts, "ipynb"), title=_text(title) if title else None)


def _output(output: dict[str, Any], label: str, ledger: Ledger) -> list[Part]:
    """A cell's result, in the plainest of its forms that says something."""
    forms = dict(output.get("data") or {})
    if not forms:
        lines = output.get("traceback") or [output.get("ename", ""), output.get("evalue", "")]
        return _printed(_text(output.get("text") or "\n".join(lines)), ledger)
    plain = _text(forms.pop("text/plain", ""))
    is_widget = any("widget" in kind for kind in forms)
    parts: list[Part] = []
    if is_widget or (forms and _STAND_IN.fullmatch(plain or "<>")):
        ledger.drop("widget_state" if is_widget else "other_forms_of_output", plain)
        if kind := next(
            (k for k in ("text/markdown", "text/latex", "text/html") if k in forms), ""
        ):
            shown = read_text(_text(forms.pop(kind)), "html" if kind == "text/html" else "markdown")
            parts = [ledger.embed(shown, label, _BELOW_ANY_HEADING)]
        elif "application/json" in forms:
            parts = _printed(_text(json.dumps(forms.pop("application/json"))), ledger)
    else:
        parts = _printed(plain, ledger)
    _count_forms(forms, ledger)
    return parts


def _printed(text: str, ledger: Ledger) -> list[Part]:
    """As a terminal shows it: a progress bar leaves its last state."""
    text = _COLOUR.sub("", text)
    ledger.drop("overwritten_output", " ".join(_OVERWRITTEN.findall(text)))
    shown = _OVERWRITTEN.sub("", text).replace("\r", "")
    return [Code(shown, "output")]


def _count_forms(forms: dict[str, Any], ledger: Ledger) -> None:
    for kind, value in forms.items():
        reason = "widget_state" if "widget" in kind else "other_forms_of_output"
        text = json.dumps(value) if kind.endswith("json") else _text(value)
        ledger.count("pictures" if kind.startswith("image/") else reason, text)


def _text(value: Any) -> str:
    return well_formed("".join(value)).replace("\r\n", "\n")


def _strings(value: Any, key: str = "") -> Iterator[str]:
    """All that is stored under a key for text, wherever that is."""
    if key in ("source", "text", "text/plain"):
        yield "".join(value) + "\n"
    elif isinstance(value, dict) and not key.endswith(("metadata", "json")):
        for name, inner in value.items():
            yield from _strings(inner, name)
    elif isinstance(value, list) and key == "outputs":
        for inner in value:
            yield from _strings(inner)
