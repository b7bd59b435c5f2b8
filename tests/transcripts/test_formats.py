"""Detection, refusals, and the ways in which a file gets saved again."""

import subprocess
import sys
from pathlib import PurePath

import pytest

from chunkfit.domain.base.errors import ArgumentError, InputError
from chunkfit.infrastructure.readers.decoding import decode
from chunkfit.infrastructure.readers.formats import formats_named
from tests.transcripts.samples import FORMATS, SAMPLES, TURNS, read, rows, said

RESAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.encode("cp1252"),
    "doubled line ends": lambda text: text.replace("\n", "\r\r\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n\n".encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}


def read_as(name, text):
    return read(text, PurePath(name).suffix)


@pytest.mark.parametrize("name", SAMPLES)
def test_content_decides_the_format(name):
    dialect, text = SAMPLES[name]
    named = read_as(name, text)
    assert said(named) == [turn[2:] for turn in TURNS]
    assert (named.dialect, named.notices, named.title) == (dialect, [], None)
    assert dialect in FORMATS
    for options in ({"suffix": ""}, {"suffix": ".srt"}, {"suffix": ".json"}, {"format": dialect}):
        assert read(text, **options) == named


@pytest.mark.parametrize("form", RESAVED)
@pytest.mark.parametrize("name", SAMPLES)
def test_saving_again_changes_nothing(name, form, request):
    if (name, form) == ("whisper-cpp.json", "cp1252"):
        reason = "two accents in JSON are too few: chardet says cp437, and the reader warns"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    _, text = SAMPLES[name]
    resaved = decode(RESAVED[form](text))[0]
    assert read_as(name, resaved) == read_as(name, text)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("name", [name for name in SAMPLES if not name.endswith(".json")])
def test_a_title_changes_nothing_else(name, gap):
    _, text = SAMPLES[name]
    titled = read_as(name, f"Plans for May{gap}{text}")
    assert (titled.title, rows(titled)) == ("Plans for May", rows(read_as(name, text)))


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("<!DOCTYPE html><p>secret</p>", {"suffix": ".vtt"}, "login"),
        ('<?xml version="1.0"?><Error>secret</Error>', {"suffix": ".srt"}, "web page"),
        ("secret", {"suffix": ".vtt"}, "no cues"),
        ("secret", {"format": "srt"}, "no cues"),
        ("\n", {"suffix": ".txt", "required": True}, "is empty"),
        ("WEBVTT\n\nNOTE secret", {"suffix": ".vtt"}, "no speech"),
        ("00:01.000 --> 00:02.000\n<v secret></v>", {"suffix": ".vtt"}, "no speech"),
        ('{"segments": []}', {"suffix": ".json"}, "no speech"),
        ('{"secret": 1}', {"suffix": ".json"}, "unknown shape"),
        ('{"error": "secret"}', {"suffix": ".vtt"}, "unknown shape"),
        ('{"segments": [{"text": "secret', {"suffix": ".json"}, "cut off at line 1"),
        ('{"a": secret}', {"suffix": ".json"}, "line 1, column 7"),
        ('[{"start_ms": 0, "text": "a"}, "secret"]', {"suffix": ".json"}, "no list of objects"),
        ('[{"start_ms": 0, "text": ["secret"]}]', {"suffix": ".json"}, "entry 1"),
        pytest.param("[" * 100_000, {"suffix": ".json"}, "nested too deeply", id="deep"),
        pytest.param("9" * 5000, {"format": "json"}, "too many digits", id="long number"),
        ("secret\tprice\na\t1", {"suffix": ".tsv"}, "--format text"),
    ],
)
def test_refusals_give_the_cause_and_quote_nothing(text, options, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(text, **options)
    assert "secret" not in str(refusal.value)


def test_an_unknown_format_is_a_bad_argument():
    with pytest.raises(ArgumentError, match="Did you mean 'vtt'"):
        formats_named("vtts")


def test_captions_load_no_other_reader(tmp_path):
    script = (
        "import sys, chunkfit; chunkfit.read_transcript(sys.argv[1]);"
        "print(*(name.rpartition('.transcripts.')[2] for name in sys.modules))"
    )
    path = tmp_path / "call.vtt"
    path.write_text(SAMPLES["zoom.vtt"][1], encoding="utf-8")
    run = subprocess.run([sys.executable, "-c", script, path], capture_output=True, check=True)
    loaded = set(run.stdout.decode().split())
    assert "captions" in loaded
    assert loaded.isdisjoint(["json_reader", "columns", "subtitles", "openers", "fields"])
