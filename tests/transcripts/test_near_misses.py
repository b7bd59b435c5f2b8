"""Files that differ by little from a common layout are read as that layout is."""

import json

import pytest

from tests.transcripts.samples import read, rows, said
from tests.transcripts.test_further_shapes import starts, written
from tests.transcripts.test_stated_times import chat
from tests.transcripts.test_wrong_names import CALL, GUEST, ROSTER, call, spoken

TALK = [
    ("Ana", "How did the kilns do?"),
    ("Tom", "Well, I think."),
    ("Ana", "Will that last?"),
    ("Tom", "Yes."),
    ("Ana", "Thank you. And the clay?"),
    ("Tom", "We bought more."),
]


def labelled(turns, template="{}: {}"):
    return "\n\n".join(template.format(*turn) for turn in turns)


@pytest.mark.parametrize("name", [f"{GUEST} Jr.", "Unidentified Analyst"])
def test_a_guest_whom_the_host_calls_has_a_turn(name):
    text = call("{who}").replace(f"\n{GUEST}\n", f"\n{name}\n")
    assert spoken(read(text, ".txt"))[-2] == (name, CALL[-2][1])


def test_the_words_below_an_odd_name_are_not_the_hosts():
    transcript = read(call("{who}").replace(f"\n{GUEST}\n", "\nMohit\n"), ".txt")
    assert (None, f"Mohit {CALL[-2][1]}") in said(transcript)
    assert transcript.notices


def test_a_host_who_speaks_once_has_a_turn():
    text = labelled([("Host", "Welcome to you all."), *TALK], "{}\n{}")
    assert said(read(text, ".txt"))[0] == ("Host", "Welcome to you all.")


@pytest.mark.parametrize("title", ["Discussion", "Questions from the floor"])
def test_a_plain_title_is_no_part_of_the_turn_above(title):
    assert spoken(read(call("{who}", title=[title]), ".txt")) == CALL


@pytest.mark.parametrize(
    ("name_line", "roster"),
    [
        ("**{who}**", ["**Company Representatives**", *ROSTER[1:]]),
        ("{who}", ["Al Ek\tChair", "Bo Li\tTreasurer", "Who asks", f"{GUEST}\tBirch & Co."]),
    ],
)
def test_nobody_speaks_in_a_roster(name_line, roster):
    assert spoken(read(call(name_line, above=roster), ".md")) == CALL


@pytest.mark.parametrize(
    ("heading", "more"),
    [
        ("The clay question", "It was cheap."),
        ("Clay", "One more thing: it was cheap."),
        ("Clay", "*Really* good clay is rare."),
    ],
)
def test_a_turn_goes_on_below_a_heading(heading, more):
    text = f"{labelled(TALK[:2])}\n\n## {heading}\n\n{more}\n\n{labelled(TALK[2:])}"
    assert spoken(read(text, ".md")) == [*TALK[:2], ("Tom", more), *TALK[2:]]


def test_one_word_after_the_label_speaker_is_speech():
    turns = [*TALK[:2], ("Speaker", "Right"), *TALK[2:], ("Speaker", "So we did.")]
    assert said(read(labelled(turns), ".txt")) == turns


@pytest.mark.parametrize("template", ["<{}> {}", "[{}] {}"])
@pytest.mark.parametrize("text", ["—or not", "- or not", "> or not"])
def test_a_message_keeps_the_mark_that_it_starts_with(template, text):
    turns = [*TALK, ("Ana", text)]
    assert said(read(labelled(turns, template), ".txt")) == turns


def test_names_that_take_turns_need_no_question():
    lines = ["Brzmi dobrze.", "Zostaje dach, a rachunek za rynny jest wyższy niż planowano. " * 2]
    turns = [(("Ola", "Piotr")[n % 2], lines[n % 3 == 0].strip()) for n in range(10)]
    assert said(read(labelled(turns), ".txt")) == turns


def test_an_interview_needs_no_question_mark():
    answer = "\n\n".join(["We fired the kiln twice a week, and I sold what came out of it."] * 9)
    prompts = [f"Tell me about the {topic}." for topic in ("clay", "glaze", "shop")]
    turns = [turn for prompt in prompts for turn in (("Ana", prompt), ("Tom", answer))]
    transcript = read(labelled(turns, "**{}:** {}"), ".md")
    assert [who for who, _ in said(transcript)] == [who for who, _ in turns]


def test_a_plan_that_repeats_its_fields_is_a_document():
    fields = "Objective: We finish the {}.\n\nRisk: Will parts come?\n\nMitigation: I order early."
    assert read("\n\n".join(map(fields.format, ("roof", "kiln", "yard"))), ".txt") is None


def test_a_time_heading_may_have_attributes():
    text = f"### 00:01:17 {{#at-77 .time}}\n\n{written('{who}: {text}')}"
    assert starts(read(text, ".md"))[0] == 77_000


def test_australias_change_of_zone_takes_no_time():
    times = ["02:59:40 AEDT", "02:59:50 AEDT", "02:00:00 AEST", "02:00:10 AEST"]
    assert starts(chat([f"2031-04-06 {time}" for time in times])) == [0, 10_000, 20_000, 30_000]


def test_full_width_times_in_columns():
    wide = {ord(character): ord(character) + 0xFEE0 for character in "0123456789:"}
    stamps = [f"00:00:{5 * n:02}".translate(wide) for n in range(len(TALK))]
    lines = [f'{stamp},{who},"{text}"' for stamp, (who, text) in zip(stamps, TALK, strict=True)]
    transcript = read("\n".join(["start,speaker,text", *lines]), ".csv")
    assert starts(transcript) == [5000 * n for n in range(len(TALK))]


def test_joined_captions_may_repeat_a_title():
    part = "WEBVTT - Kilns\nKind: captions\n\n00:0{0}.000 --> 00:0{0}.900\nKiln {0} is lit.\n\n"
    assert said(read(part.format(1) + part.format(4))) == [
        (None, "Kiln 1 is lit."),
        (None, "Kiln 4 is lit."),
    ]


def test_googles_batch_reply_with_seconds_as_node_writes_them():
    end = {"seconds": {"low": 4, "high": 0, "unsigned": False}, "nanos": 500_000_000}
    results = [{"alternatives": [{"transcript": "We open at nine"}], "resultEndOffset": end}]
    reply = {"results": {"gs://depot/a.wav": {"transcript": {"results": results}}}}
    assert rows(read(json.dumps(reply), ".json")) == [(None, 4500, None, "We open at nine")]


def test_whatsapp_with_the_year_first_and_a_name_that_starts_with_another():
    turns = [("Al", "Done"), ("Al from work", "Noted"), ("Bo", "Seven"), ("Al from work", "Fine")]
    transcript = read(labelled(turns, "2031-03-14 20:10 - {}: {}"), ".txt")
    assert (transcript.dialect, said(transcript)) == ("whatsapp", turns)


def test_chatgpts_first_conversation_may_be_empty():
    message = {"author": {"role": "user"}, "content": {"parts": ["Is the kiln lit?"]}}
    export = [{"mapping": {"a": {"message": each}}} for each in (None, message)]
    assert spoken(read(json.dumps(export), ".json")) == [("user", "Is the kiln lit?")]
