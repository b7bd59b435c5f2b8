import json
from pathlib import Path

from pytest_bdd import given, parsers, scenarios, then

scenarios("transcripts.feature")


def segments():
    return json.loads(Path("out/chunks/chunk-001.json").read_bytes())["segments"]


@given(parsers.parse('the file "{name}" with'))
def file_with(run, name, docstring):
    Path(name).write_text(docstring, encoding="utf-8")


@then(parsers.parse('the speakers are "{names}"'))
def speakers_are(names):
    assert [segment["speaker"] or "-" for segment in segments()] == names.split(", ")


@then(parsers.parse("the last segment starts at {start_ms:d} ms"))
def last_start(start_ms):
    assert segments()[-1]["start_ms"] == start_ms
