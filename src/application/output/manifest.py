"""`manifest.json`, written and read."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...domain.errors import OutputError
from ...domain.index import GENERATOR
from ...domain.version import SCHEMA_VERSION
from ..ports import FileReader
from ..use_cases.batch import Outcome
from .json_text import json_table
from .names import MANIFEST


def manifest_text(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """The pieces of `manifest.json`, in order of source."""
    rows = (
        {
            "source": outcome.job.source,
            "status": outcome.status,
            "output": None if outcome.error else outcome.job.output,
            "error": outcome.error,
        }
        for outcome in sorted(outcomes, key=lambda outcome: outcome.job.source)
    )
    return json_table({"schema_version": SCHEMA_VERSION, "generator": GENERATOR}, "files", rows)


def listed_outputs(folder: Path, files: FileReader) -> list[str | None]:
    """Each input's folder, or `None` if it failed. Empty if `folder` has no manifest of ours."""
    try:
        entries = json.loads(files.read(folder, MANIFEST))["files"]
        return [None if e["status"] == "failed" else str(e["output"]) for e in entries]
    except (OutputError, ValueError, LookupError, TypeError, RecursionError):
        return []
