"""A large archive is indexed by its raw text, and a file is read once a query shortlists it."""

import json
import random
from pathlib import Path

import pytest

from chunkfit import ArgumentError, InputError, outline, search
from chunkfit.application.ports import Source
from chunkfit.application.ports.read_options import ReadOptions
from chunkfit.application.search import sources
from chunkfit.domain.search.preparing import prepare, searched_text
from chunkfit.domain.search.stretches import file_words
from chunkfit.infrastructure.readers.adapter import READERS
from chunkfit.infrastructure.search.stemming import stem
from chunkfit.interfaces.container import container
from tests.meetings import EXAMPLES, speech, write_vtt
from tests.passages.test_cache import files_read
from tests.transcripts.test_formats import SAMPLES

CALLS = [
    ("walrus", {}),
    ("ferry repairs", {}),
    ("ferry", {"speaker": "zofia"}),
    ("ferry", {"since": "2024-03-28"}),
    ("ferry", {"start": "0:09:00"}),
    ('"walrus is ill"', {}),
    ("walrsu", {"per_file": 1}),
]


@pytest.fixture(autouse=True)
def archive(run, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(sources, "_BYTES_READ_AT_ONCE", 0)
    for day in range(1, 31):
        rare = [("Zofia McKay", "The walrus is ill, so no ferry.")] if day in (7, 29) else []
        write_vtt(f"in/2024-03-{day:02}.vtt", [*speech(30 + day), *rare])


def days(found):
    return sorted({int(passage.source[-6:-4]) for passage in found.passages})


def test_only_shortlisted_files_are_read_and_only_once():
    assert sorted(files_read("walrus", "in")[1]) == ["2024-03-07.vtt", "2024-03-29.vtt"]
    assert files_read("ill", "in")[1] == []


def test_a_result_does_not_depend_on_what_was_read_before():
    Path("in/bad.srt").write_text("A walrus, and no cue.")
    due = [search(query, "in", 400, cache=False, **options) for query, options in CALLS]
    order = random.Random(1).choices(range(len(CALLS)), k=12)
    for step, number in enumerate(order):
        query, options = CALLS[number]
        assert search(query, "in", 400, **options) == due[number]
        if step == 6:
            outline("in")


def test_filters_reach_files_that_rank_last():
    assert days(search("ferry", "in", speaker="mckay")) == [7, 29]
    assert days(search("ferry", "in", since="2024-03-29")) == [29, 30]
    assert min(days(search("ferry", "in", start="0:09:30"))) >= 27
    for place in ({"speaker": "Nobody"}, {"speaker": "walrus"}, {"pages": 2}, {"start": "9:00:00"}):
        with pytest.raises(ArgumentError, match="no file has such a part"):
            search("ferry", "in", **place)


def test_a_date_that_a_file_states_counts_though_no_query_has_read_it():
    Path("in/a.md").write_text("---\ntitle: Seals\ndate: 2019-05-06\n---\nThey eat fish.")
    Path("in/b.txt").write_text("19/05/2018, 10:00 - Ana: Fish?\n19/05/2018, 10:01 - Bo: Yes.\n")
    Path("in/d.txt").write_text("On 2017-03-04 I saw a seal. It had no fish.")
    stamps = (
        f"[2017-03-04T16:00:{n}.000Z]\t<{'ab'[n % 2]}na>\tIs it fish?\n" for n in range(10, 20)
    )
    Path("in/c.log").write_text("".join(stamps))
    assert search("fish in March 2017", "in").text.startswith(
        "[in/c.log 00:00:00-00:00:10] 2017-03-04"
    )
    assert {p.source for p in search("fish", "in", until="2017").passages} == {"in/c.log"}
    assert search("fish", "in", since="2019", until="2019").text.startswith("[in/a.md")
    assert search("fish", "in", since="2018", until="2018").text.startswith("[in/b.txt")


def test_a_file_that_turns_out_unreadable_is_reported():
    Path("in/bad.srt").write_text("A walrus, and no cue.")
    for found in (search("ferry", "in"), search("walrus", "in"), outline("in")):
        assert [warning[:7] for warning in found.warnings] == ["bad.srt"]
    assert days(search("walrus", "in")) == [7, 29]


def test_so_is_one_whose_reader_fails_only_once_it_is_picked():
    def reading(source, *rest):
        if source.name == "2024-03-07.vtt":
            raise InputError("is damaged.")
        return READERS.read(source, *rest)

    with container.readers.override(READERS._replace(read=reading)):
        first = search("walrus", "in")
    assert (days(first), first.warnings) == ([29], ["2024-03-07.vtt is damaged."])
    assert search("walrus", "in") == first


def test_changes_and_deletions_reach_files_that_were_read():
    search("walrus", "in")
    Path("in/2024-03-07.vtt").unlink()
    write_vtt("in/2024-03-29.vtt", [("Bo", "The walrus is well.")])
    write_vtt("in/2024-03-02.vtt", [("Bo", "A walrus was born.")])
    found = search("walrus", "in")
    assert (days(found), "ill" in found.text) == ([2, 29], False)


def test_a_folders_outline_knows_files_that_no_query_has_read():
    search("walrus", "in")
    assert outline("in").text == outline("in", cache=False).text
    assert outline("in", 4000).text.count(".vtt | 00:") == 30


def files_of_many_kinds():
    yield from ((name, text.encode()) for name, (_, text) in SAMPLES.items())
    yield from ((path.name, path.read_bytes()) for path in sorted(EXAMPLES.glob("*.*")))
    yield "a.vtt", b"WEBVTT\n\n00:01.000 --> 00:02.000\n<v Zo&#235;>Caf&eacute; <i>un</i>usual\n"
    yield "b.vtt", b"WEBVTT\n\n00:01.000 --> 00:02.000\nFlight\nBA77\n00:03.000 --> 00:04.000\nGo\n"
    yield "a.txt", json.dumps([{"start": 1, "end": 2, "text": "Die F\u00e4hre\nkommt"}]).encode()
    yield "a.log", b"2024-01-01 10:00:00 \x1b[31mFAILED\x1b[0m C++ isn't fetchTideTable\n" * 2


@pytest.mark.parametrize(("name", "data"), list(files_of_many_kinds()), ids=lambda v: v[:30])
def test_raw_text_has_every_word_that_the_reader_gives(name, data):
    source = Source(name, data)
    read = searched_text(prepare(READERS.read(source, ReadOptions(), None).content, stem))
    raw = READERS.raw_text(source, ReadOptions())
    words, indexed = (
        set(file_words(text, None, None, "english", stem).terms.split())
        for text in (read, raw.text if raw else read)
    )
    assert words <= indexed
    assert raw or not name.endswith((".vtt", ".srt", ".md", ".log"))
