"""Steps that several features share."""

import shutil
from pathlib import Path

from pytest_bdd import given, parsers, then, when

from chunkfit import read_transcript
from tests.folders import snapshot
from tests.meetings import EXAMPLES, speech, write_vtt
from tests.shared_data import shared


@given(parsers.parse("a meeting of {cues:d} cues in {language}"), target_fixture="spoken")
def generated_meeting(run, cues, language):
    turns = list(speech(cues, language))
    write_vtt("meeting.vtt", turns)
    return [text for _, text in turns]


@given(parsers.parse("the real meeting {name}"), target_fixture="spoken")
def real_meeting(run, name):
    shutil.copy(shared(f"meetings/{name}"), "meeting.vtt")
    return [segment.text for segment in read_transcript("meeting.vtt")]


@given("the handbook", target_fixture="document")
def handbook(run):
    return Path(shutil.copy(EXAMPLES / "handbook.md", "document.md")).read_text(encoding="utf-8")


@given(parsers.parse('I have run "{line}"'), target_fixture="earlier")
def have_run(run, line):
    run(line)
    return snapshot("out")


@when(parsers.parse('I run "{line}"'), target_fixture="result")
@then(parsers.parse('"{line}" passes'))
def run_well(run, line):
    return run(line)


@when(parsers.parse('I try "{line}"'), target_fixture="result")
def run_anyhow(run, line):
    return run(line, status=None)


@then(parsers.parse('"{line}" prints "{expected}"'))
def prints(run, line, expected):
    assert run(line).stdout == f"{expected}\n"


@then(parsers.parse('I am told "{words}"'))
def told(result, words):
    assert words in result.stderr


@then(parsers.parse('it exits with {status:d} and says "{words}"'))
def exits(result, status, words):
    assert (result.exit_code, result.stdout) == (status, "")
    assert words in result.stderr


@then(parsers.parse('it exits with {status:d} and a line or two that say "{words}"'))
def exits_briefly(result, status, words):
    exits(result, status, words)
    assert len(result.stderr.splitlines()) <= 2


@then(parsers.re('it prints "(?P<one>[^"]*)" (?P<link>and|but not) "(?P<other>[^"]*)"'))
def prints_some(result, one, link, other):
    assert one in result.stdout
    assert (other in result.stdout) == (link == "and")
