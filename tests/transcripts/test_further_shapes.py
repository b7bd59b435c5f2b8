"""Hearings, diarisers, dated chats and the like, and the documents that resemble them."""

import json

import pytest

from tests.transcripts.samples import find, read, rows, said

SPEECH = [
    "Thanks for coming. Can you say how the work on the roof began?",
    "Well, I started it in May, because I had a leak over the kitchen.",
    "And what did you do about the leak, on such a small budget?",
    "I took up the tiles one by one, and it took me three weeks.",
] * 3
NAMES = ("Al Ek", "Bea Li")
VOICES = ("SPEAKER_00", "SPEAKER_01")
STARTS = [5000 * n for n in range(len(SPEECH))]


def turns(names=NAMES):
    return [(names[n % 2], text) for n, text in enumerate(SPEECH)]


def written(template, names=NAMES):
    return "\n".join(
        template.format(who=who, text=text, n=n + 1, s=5 * n, e=5 * n + 4, m=n % 2)
        for n, (who, text) in enumerate(turns(names))
    )


def starts(transcript):
    return [segment.start_ms for segment in transcript.segments]


@pytest.mark.parametrize(
    "template",
    [
        "start={s}.0s stop={e}.0s {who}: {text}",
        "start={s}.0s stop={e}.0s speaker_{who} {text}",
        "start={s} end={e} speaker={who} {text}",
        "[start: {s}.00, end: {e}.00] {who}: {text}",
        "{who} start={s}.0s end={e}.0s: {text}",
        "{s}.00 {e}.00 {who} {text}",
        "[{s}000ms - {e}000ms] {who}: {text}",
        "Start: 0:{s:02}\nEnd: 0:{e:02}\nSpeaker: {who}\nText: {text}\n",
    ],
)
def test_spans_as_diarisers_print_them(template):
    transcript = read(written(template, VOICES), ".txt")
    assert rows(transcript) == [
        (start, start + 4000, *turn) for start, turn in zip(STARTS, turns(VOICES), strict=True)
    ]
    assert transcript.notices == []


@pytest.mark.parametrize(
    ("template", "names"),
    [
        ("{who}.\n{text}\n", ("AL", "BEA")),
        ("{who}.\n{text}\n", ("Alec", "Bea")),
        ("_{who}._ {text}\n", ("Alec", "Bea")),
        ("    {who}. {text}", ("Chairman Ek", "Ms. Li")),
        ("    {who}. {text}", ("The CHAIRMAN", "Mr. McLI of Ohio")),
        ("                    {who}\n          {text}\n", ("ALEC", "BEA")),
        ("{n}. {who}: {text}", NAMES),
        ("{n:2}    {who}:  {text}", ("THE COURT", "MS. LI")),
        ("{n:2}    {who}.   {text}", "QA"),
        ("{n:2}    {who}    {text}", "QA"),
        ("{who}: {text}\n", ("Q", "Li")),
        ("Q{n}  {who}: {text}\n", NAMES),
        ("*{who}:\t{text}", ("ALE", "BEA")),
        ("[{who} 0:{s:02}] {text}", NAMES),
        ("[0:{s:02} - {who}] {text}", NAMES),
        ("-----\n{who}   [{n}]\n-----\n{text}\n", NAMES),
    ],
)
def test_ways_to_set_a_name(template, names):
    transcript = read(written(template, names), ".txt")
    assert (said(transcript), transcript.notices) == (turns(names), [])


def test_a_sentence_that_is_a_name_opens_no_turn_in_a_hearing():
    text = written("{who}. {text}", ("Chairman Ek", "Ms. Li"))
    text += "\nDr. Cy [continuing]. I yield to\nMs. Li. She knows.\nAbsolutely. That is all."
    assert said(read(text, ".txt"))[len(SPEECH) :] == [
        ("Dr. Cy", "[continuing]. I yield to Ms. Li. She knows. Absolutely. That is all.")
    ]


def test_counsel_speaks_between_questions():
    text = written("{n:2}  {who}.  {text}", "QA") + "\n13  MR. EK:  Objection.\n14  BY MS. LI:"
    assert said(read(text, ".txt")) == [
        *turns("QA"),
        ("MR. EK", "Objection."),
        (None, "BY MS. LI:"),
    ]


def test_a_play_in_scenes_is_near_the_line():
    text = "".join(
        f"SCENE {n}.\n\n" + written("{who}.\n{text}\n", ("AL", "BEA")) + "\n" for n in "IV"
    )
    (doubt,) = find(text, ".txt")
    assert "--format plain" in doubt.message
    assert (
        said(read(text, ".txt", format="plain"))
        == [row for n in "IV" for row in [(None, f"SCENE {n}."), *turns(("AL", "BEA"))]][1:]
    )


def test_stamps_that_close_turns_are_their_ends():
    transcript = read(written("{who}: {text} #00:00:{e:02}-3#\n", "IB"), ".txt")
    ends = [start + 4300 for start in STARTS]
    assert rows(transcript) == [
        (start, end, *turn)
        for start, end, turn in zip([None, *ends], ends, turns("IB"), strict=False)
    ]


def test_closing_stamps_from_zero_are_starts():
    transcript = read(written("{who}: {text} [0:{s:02}]"), ".txt")
    assert (said(transcript), starts(transcript)) == (turns(), STARTS)


@pytest.mark.parametrize(
    "template",
    [
        "Mar 3, 2031 10:01:{s:02} AM {who}: {text}",
        "[Monday, March 3rd, 2031 10:01:{s:02} AM] {who}: {text}",
        "{who} — 3 March 2031 at 10:01:{s:02}\n{text}\n",
        "{who} — Today at 10:01:{s:02} AM\n{text}",
        "Mar 03, 2031  10:01:{s:02} AM\n{who}\n{text}\n",
        "[3/3 10:01:{s:02} AM] {who}\n{text}\n",
        "{who}\n{text}\nMar 03, 2031 10:01:{s:02} am\n",
    ],
)
def test_dates_in_chats(template):
    transcript = read(written(template), ".txt")
    assert (said(transcript), starts(transcript), transcript.notices) == (turns(), STARTS, [])


def test_a_date_in_the_title_opens_no_turn():
    title = "Roof Sync - March 3, 2031 10:00 AM"
    transcript = read(f"{title}\n\n" + written("{who} 0:{s:02}\n{text}\n"), ".txt")
    assert (transcript.title, said(transcript), starts(transcript)) == (title, turns(), STARTS)


@pytest.mark.parametrize(
    ("gap", "footer", "warnings"),
    [("\n", "Transcribed by Quill", 0), ("", "[End of tape]", 0), ("\n\n", "Roof Radio, Leeds", 1)],
)
def test_a_footer_is_nobodys_speech(gap, footer, warnings):
    transcript = read(written("{who}: {text}\n") + gap + footer, ".txt")
    assert (said(transcript), len(transcript.notices)) == ([*turns(), (None, footer)], warnings)


@pytest.mark.parametrize(("paragraph", "warnings"), [("So I am done.", 0), ("Roof Radio.", 1)])
def test_the_last_turn_may_have_a_second_paragraph(paragraph, warnings):
    transcript = read(written("{who}: {text}\n") + f"\n{paragraph}", ".txt")
    assert said(transcript)[-1] == ("Bea Li", f"{SPEECH[-1]} {paragraph}")
    assert len(transcript.notices) == warnings


@pytest.mark.parametrize("byline", ["Senior Analyst, Bank", "(Leeds East) (Lab)"])
def test_an_office_below_a_name_is_kept_once(byline):
    transcript = read(written(f"{{who}}\n{byline}\n{{text}}\n"), ".txt")
    first, second, *rest = turns()
    notes = [(None, f"{name} {byline}") for name in NAMES]
    assert said(transcript) == [notes[0], first, notes[1], second, *rest]
    assert transcript.dropped == {"bylines": len(rest)}


@pytest.mark.parametrize("label", ["Budget Update", "Kitchen Budget"])
def test_a_lone_label_of_common_words_stays_speech(label):
    transcript = read(written("{who}: {text}") + f"\n{label}: we are short.", ".txt")
    assert said(transcript)[-1] == ("Bea Li", f"{SPEECH[-1]} {label}: we are short.")
    assert ["as speech" in notice.message for notice in transcript.notices] == [True]


RECORDS = [
    {
        "start": start / 1000,
        "end": start / 1000 + 4,
        "speaker": who,
        "text": f"{text} Part {start}.",
    }
    for start, (who, text) in zip(STARTS, turns(), strict=True)
]
SAID = [(record["speaker"], record["text"]) for record in RECORDS]


def without(field, records):
    return [{key: value for key, value in record.items() if key != field} for record in records]


@pytest.mark.parametrize(
    "root",
    [
        {"opening": RECORDS[:3], "questions": RECORDS[3:]},
        {"left": {"segments": RECORDS[::2]}, "right": {"segments": RECORDS[1::2]}},
        [{**RECORDS[0], "replies": [{**RECORDS[1], "replies": RECORDS[2:4]}]}, *RECORDS[4:]],
    ],
)
def test_speech_in_several_lists_is_merged(root):
    transcript = read(json.dumps(root), ".json")
    assert (said(transcript), starts(transcript), transcript.notices) == (SAID, STARTS, [])


def test_lists_that_overlap_name_their_speakers():
    root = {name: without("speaker", RECORDS[n::2]) for n, name in enumerate(NAMES)}
    transcript = read(json.dumps(root), ".json")
    assert (said(transcript), len(transcript.notices)) == (SAID, 1)


def test_a_translation_is_named_and_not_merged():
    dutch = [{**record, "text": f"Het dak lekt, deel {n}."} for n, record in enumerate(RECORDS)]
    transcript = read(json.dumps({"en": RECORDS, "nl": dutch}), ".json")
    assert (said(transcript), "'nl.text'" in transcript.notices[0].message) == (SAID, True)


LOOKALIKES = {
    "syslog": "Mar 13 10:00:{n:02} Mac Finder[12]: The link is up again.",
    "jobs": "start={s}.0s end={e}.0s job{m}: finished without error",
    "prices": "{n}.10 {n}.50 Tiles of the kind number {n}, by the dozen.",
    "calendar": "Mar 3, 2031 {n}:00 PM {who}: A talk about the roofs of the town.",
    "diary": "March {n}, 2031 9:{n:02} PM\nI mended the roof today. Was it worth it?\n",
    "bibliography": "{who}. The roofs of the north, part {n}. Leeds, 2001.\n",
    "poems": "II.\nI walk my roof at night.\n\nIII.\nOh, where are my tiles?\n",
    "steps": "{n}. Roof: Take the tile off and look below it.",
    "programme": "Speaker: {who}\nTitle: Roofs {n}\nTime: {n}:30\nContent: A talk on tiles.\n",
    "faq": "Q. Do you ship abroad?\nA. Yes, if you ask.\n\nQ. How do I pay?\nA. By card.\n",
}


@pytest.mark.parametrize("name", LOOKALIKES)
def test_lookalikes_are_documents(name):
    assert read(written(LOOKALIKES[name]), ".txt") is None
