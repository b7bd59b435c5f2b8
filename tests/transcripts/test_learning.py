"""What is speech and what is not, order, doubts, and the options that state a shape."""

import json
from pathlib import Path

import pytest

from chunkfit.application.ports.read_options import ReadOptions
from chunkfit.domain.base.errors import ArgumentError, InputError
from chunkfit.infrastructure.readers.transcripts import check_options
from tests.transcripts.samples import find, read, rows, said, texts, vtt

NOTES = """---
title: "Roof call"
date: 2031-03-04
---
| Item | Outcome |
|---|---|
| Roof: tiles | Agreed |

## Tiles

**Al Ek**

* I would not touch `__init__` yet.
* Note: it leaks.

**Bea Li**

* Yeah, I agree.

## Decision

Wait until May.

**Al Ek**

* Thanks.
"""


def test_what_is_not_speech_has_no_speaker():
    transcript = read(NOTES, ".md")
    assert [(s.heading, s.speaker, s.text) for s in transcript.segments] == [
        (False, None, "| Item | Outcome |"),
        (False, None, "| Roof: tiles | Agreed |"),
        (True, None, "Tiles"),
        (False, "Al Ek", "I would not touch `__init__` yet. Note: it leaks."),
        (False, "Bea Li", "Yeah, I agree."),
        (True, None, "Decision"),
        (False, None, "Wait until May."),
        (False, "Al Ek", "Thanks."),
    ]
    assert (transcript.title, transcript.date) == ("Roof call", "2031-03-04")
    assert transcript.dropped["front_matter"] == 2
    assert transcript.inferred == {"opener": "**NAME** on its own line"}


@pytest.mark.parametrize("dates", [("31/03/31", "01/04/31"), ("3/31/31", "4/1/31")])
def test_clock_times_count_from_the_first_in_either_order_of_dates(dates):
    text = (
        "{0}, 11:58 PM - Al Ek: Are you up?\n{0}, 11:59 PM - Bea Li: Yeah, I am.\n"
        "{1}, 12:01 AM - Al Ek: Good.\n{1}, 12:02 AM - Bea Li left"
    ).format(*dates)
    assert [(start, who) for start, _, who, _ in rows(read(text, ".txt"))] == [
        (0, "Al Ek"),
        (60_000, "Bea Li"),
        (180_000, "Al Ek"),
        (240_000, None),
    ]


WORDS = [("Do", 1), ("absolutely", 2), ("not", 50), ("open", 4), ("that", 5), ("valve", 6)]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(
            {"transcription": [{"offsets": {"from": s * 1000}, "text": w} for w, s in WORDS]}
        ),
        "\n".join(
            f"{n}\n00:00:{s:02},000 --> 00:00:{s:02},500\n{w}\n"
            for n, (w, s) in enumerate(WORDS, 1)
        ),
    ],
)
def test_a_stray_time_is_left_out_and_the_order_kept(text):
    transcript = read(text, ".txt")
    assert " ".join(texts(transcript)) == "Do absolutely not open that valve"
    assert [start for start, *_ in rows(transcript)] == [1000, 2000, None, 4000, 5000, 6000]
    assert [notice.message for notice in transcript.notices] == [
        "left out a time that is out of order"
    ]


def test_a_name_holds_only_where_names_mark_a_change():
    changes = read(vtt("<v Al>So.", "It rains.", "[Music]", "<v Bea>Yes.", ">> Hello?"))
    every_cue = read(vtt("<v Al>So.", "<v Al>It rains.", "Hm.", "<v Bea>Yes.", "Oh."))
    assert [who for who, _ in said(changes)] == ["Al", "Al", None, "Bea", None]
    assert [who for who, _ in said(every_cue)] == ["Al", "Al", None, "Bea", None]
    assert ("speakers" in changes.inferred, "speakers" in every_cue.inferred) == (True, False)


def lines(template, count=12):
    return "\n".join(template.format(n=n, m=n % 3, t=n * 7) for n in range(1, count))


DATA = {
    "orders.csv": "id,name,price,note\n" + lines("{n},Shop {m},{t}.50,Sent by post on day {n}."),
    "reviews.csv": "date,user,text\n" + lines("2031-03-{n:02} 10:00:00,Al {m},I like it. Why not?"),
    "sensors.tsv": "time\tvalue\tname\n" + lines("{t}\t{n}.5\tProbe {m}"),
    "app.jsonl": lines(
        '{{"ts": {t}.5, "level": "info", "msg": "The job ran.", "name": "Job {m}"}}'
    ),
    "entities.json": '[{"start": 0, "end": 9, "text": "Ines Roca"}]',
    "todos.json": '[{"id": 1, "text": "Buy some nails."}, {"id": 2, "text": "Fix the roof."}]',
    "cut.json": '{"name": "a b c d", "items": [1, ',
    "feed.xml": '<?xml version="1.0"?><rss><item>Al: one</item></rss>',
    "app.log": lines("2031-03-04 10:00:{n:02} [Worker] Started job number {n}."),
    "kernel.log": lines("[{n}.120000] The device number {n} is ready."),
    "api.md": lines(
        "### Parameters\n\nThe size that you want.\n\n### Usage Notes\n\nCall it {n} times.\n"
    ),
    "shortlog.txt": lines("Al Ek ({m}):\n  Fix the leak in the roof.\n"),
    "mail.txt": lines("From: Al Ek\nTo: Bea Li\n\nHi, can I come?\n\nAl Ek\n\nYes.\n\nBea Li\n"),
    "versions.txt": lines("* Swift ``{n}.0`` for the tools of that year and later.", 5),
    "news.txt": lines("* Splash{m}: Fix a crash on files that are broken."),
    "recipe.txt": "1 min Boil the water.\n3 min Add the eggs.\n4 min Take them out.",
}


@pytest.mark.parametrize("name", DATA)
def test_data_and_logs_are_documents_beyond_doubt(name):
    assert find(DATA[name], Path(name).suffix) == []


def test_our_own_pages_are_documents_beyond_doubt():
    root = Path(__file__).parents[2]
    pages = [root / "README.md", *root.glob("docs/*.md")]
    assert [page.name for page in pages if find(page.read_text("utf-8"), ".md")] == []


@pytest.mark.parametrize(
    ("text", "flag", "options"),
    [
        (
            "Ash\nThe wood is pale.\nElm\nThe wood is tough.\n" * 3,
            "--format plain",
            {"format": "plain"},
        ),
        ('[{"speaker": "Al", "text": "Roofs"}]', "--fields", {"fields": "text=text"}),
    ],
)
def test_a_file_near_the_line_names_the_flag_that_settles_it(text, flag, options):
    (doubt,) = find(text, ".txt")
    assert flag in doubt.message
    assert all(speaker for speaker, _ in said(read(text, ".txt", **options)))


def test_format_plain_takes_any_label_that_recurs():
    transcript = read("Q: Why?\nA: Rain.\nQ: When?\nA: Now.", ".txt", format="plain")
    assert [who for who, _ in said(transcript)] == ["Q", "A", "Q", "A"]


def test_a_turn_pattern():
    pattern = r"@(?P<speaker>\w+)/(?P<time>[\d.]+) "
    transcript = read("@al/1.5 One.\nBea: two.\n@cy/4 Three.", ".txt", turn_pattern=pattern)
    assert rows(transcript) == [(1500, None, "al", "One. Bea: two."), (4000, None, "cy", "Three.")]
    in_cues = read(vtt("al~ One.", "cy~ Two."), turn_pattern=r"(?P<speaker>\w+)~")
    assert rows(in_cues) == [(0, 1000, "al", "One."), (1000, 2000, "cy", "Two.")]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"turn_pattern": "(?P<speaker>x):"}, "no turn"),
        ({"turn_pattern": "(?P<speaker>(a|aa)+)+$"}, "too long"),
        ({"fields": "text=body"}, "--fields"),
    ],
)
def test_a_stated_shape_that_does_not_fit_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        read("a" * 200 + "!,b\n1,2", ".txt", **options)


def test_fields_overrule_what_would_be_learned():
    text = "a,b,c,d\n2,A long remark on it.,Ja.,x\n9,Another long remark.,Nee.,y"
    transcript = read(text, ".csv", fields="text=c,start=a,speaker=d,unit=ms")
    assert rows(transcript) == [(2, None, "x", "Ja."), (9, None, "y", "Nee.")]


def test_rename_merges_speakers_and_notices_a_name_that_is_not_there():
    transcript = read(vtt("<v A>One.", "<v B>Two."), rename=["A=Al", "B=Al", "C=Cy"])
    assert (said(transcript), len(transcript.notices)) == ([("Al", "One."), ("Al", "Two.")], 1)


@pytest.mark.parametrize(
    "options",
    [
        {"turn_pattern": "("},
        {"turn_pattern": r"\w+:"},
        {"turn_pattern": "(?P<speaker>(a{9999}){9999})"},
        {"fields": "txt=body"},
        {"fields": "unit=hours"},
        {"fields": "text=a,text=b"},
    ],
)
def test_wrong_usage_needs_no_file(options):
    with pytest.raises(ArgumentError):
        check_options(ReadOptions(**options))


def test_offices_and_titles_on_a_line_of_their_own():
    turns = [("The Chair", "Thank you. Who is next?"), ("Ms. Bea Li (Leeds, Ind.)", "I am.")] * 3
    assert said(read("\n".join(f"{who}\n{text}" for who, text in turns), ".txt")) == turns
