"""Who speaks is learned from recurrence, in any language, and a wrong guess is visible."""

import json

import pytest

from chunkfit import TranscriptChunker
from chunkfit import read as read_part
from chunkfit.domain.cutting.transcripts.turns import merge_turns, parse_turns
from tests.docx_files import para, run, word_file
from tests.transcripts.samples import find, noticed_lines, read, rows, said
from tests.transcripts.test_further_shapes import NAMES, SPEECH, STARTS, starts, turns, written

FOREIGN = [
    "onko katto jo valmis?",
    "ei.",
    "tiilet loppuivat eilen, ja uudet tulevat vasta ensi viikolla.",
]


@pytest.mark.parametrize("names", [("DB", "CC"), ("You", "Page"), ("kento", "aya"), ("問", "山田")])
def test_whoever_recurs_can_speak_in_any_language(names):
    wanted = [(names[n % 2], FOREIGN[n % 3]) for n in range(12)]
    transcript = read("\n".join(f"{who}: {text}" for who, text in wanted), ".txt")
    assert (said(transcript), transcript.notices) == (wanted, [])


@pytest.mark.parametrize(
    "template",
    [
        "2031. 3. 14. 오후 8:10:{s:02}, {who} : {text}",
        "21/6/2031, 8:10:{s:02} p.\xa0m. - {who}: {text}",
        "[21.06.31, 8:10:{s:02} nachm.] {who}: {text}",
        "21.06.2031 08.10.{s:02} - {who}: {text}",
        "[14-Mar-31 08:10:{s:02} AM] {who}\n{text}\n",
        "{who} — 14 maaliskuuta 2031 klo 8:10:{s:02}\n{text}\n",
        "### {who} (2031-11-10T16:31:{s:02}.500Z)\n\n{text}\n",
        "[2031-02-10T07:00:{s:02}+00:00] {who} (id=1480000000{n})\n    {text}\n",
        "19000000{s:02}\n{who}\n{text}\n",
        "\u200e[19/10/2031, 09:00:{s:02}] {who}: \u200e{text}",
        "\x1b[32m[00:00:{s:02}] {who}: {text}\x1b[0m",
        "00:00:{s:02} Von {who} an Alle: {text}",
        "[0:{s:02}] {who} said: {text}",
        "[{s}000 - {e}000] {who}: {text}",
    ],
)
def test_one_grammar_for_openings(template):
    transcript = read(written(template), ".txt")
    assert (said(transcript), starts(transcript), transcript.notices) == (turns(), STARTS, [])


def test_marks_for_the_halves_of_the_day_are_learned():
    times = ["11:58 ap.", "11:59 ap.", "12:01 ip.", "1:02 ip."]
    lines = (
        f"[3.4.31, {time}] {who}: {text}" for time, (who, text) in zip(times, turns(), strict=False)
    )
    assert starts(read("\n".join(lines), ".txt")) == [0, 60_000, 180_000, 3_840_000]


def test_a_date_on_its_own_line_dates_the_messages_below():
    day = "2031/03/{}\n20:10 Al Ek: Is it dry?\n20:11 Bea Li: No, I am afraid not.\n"
    transcript = read("Chat\n\n" + day.format(14) + "\n" + day.format(16), ".txt")
    assert [(start, who) for start, _, who, _ in rows(transcript) if who] == [
        (minutes * 60_000, who) for minutes, who in zip([0, 1, 2880, 2881], NAMES * 2, strict=True)
    ]


def test_events_in_a_chat_are_nobodys_speech():
    text = written(
        "[00:00:{s:02}] <{who}> {text}\n[00:00:{e:02}] *** Joins: gus (~gus@host)", ("al", "bo")
    )
    found = said(read(text, ".txt"))
    assert found[::2] == turns(("al", "bo"))
    assert set(found[1::2]) == {(None, "*** Joins: gus (~gus@host)")}


def test_relayed_speech_belongs_to_the_name_in_it():
    text = written("[00:00:{s:02}] <Transcriber> {who}: {text}") + "\n[00:01:00] <cy> Good."
    assert said(read(text, ".txt")) == [*turns(), ("cy", "Good.")]


def test_a_name_that_is_only_addressed_does_not_get_the_words():
    wanted = [
        (("al", "bo")[n % 2], f"{('bo', 'al')[n % 2]}: {text}") for n, text in enumerate(SPEECH)
    ]
    assert said(read("\n".join(f"<{who}> {text}" for who, text in wanted), ".txt")) == wanted


def test_openings_that_are_left_inside_turns_are_named_by_line():
    lines = written("[0:{s:02}] {who}: {text}").split("\n")
    lines[4:4] = [f"Cy Do (0:1{n}): Is that so?" for n in (6, 7, 8)]
    assert noticed_lines(read("\n".join(lines), ".txt")) == [5, 6, 7]


@pytest.mark.parametrize("number", ["`300.00`.", "(300.00)", "[10:30]"])
def test_one_number_gives_no_times_to_a_file_that_has_none(number):
    lines = written("{who}: {text}").split("\n")
    lines[8] += f"\n{number}"
    transcript = read("\n".join(lines), ".md")
    assert (set(starts(transcript)), transcript.segments[8].text) == (
        {None},
        f"{SPEECH[8]} {number}",
    )


CODE = "Like so:\n\n```py\ndef f():\n    return 1\n\n\nf()\n```\n\n- one\n  - two"


def test_code_and_lists_keep_their_lines_in_every_view(tmp_path):
    text = written("**{who}**\n\n{text}\n").replace(SPEECH[1], CODE, 1)
    segments = read(text, ".md").segments
    assert segments[1].text == CODE
    assert parse_turns(merge_turns(segments), NAMES)[1].text == CODE
    (chunk,) = TranscriptChunker(layout="markdown").split(segments)
    (tmp_path / "chat.md").write_text(text)
    for view in (chunk.text, read_part(tmp_path / "chat.md").text):
        assert "\n  def f():\n      return 1\n" in view


SAID = "Is it 10<sup>6</sup>, or <del>40 mg</del> 20 mg?<span hidden>secret</span>"


def test_a_page_as_a_transcript_has_the_rights_of_a_document():
    page = written("<p><b>{who}:</b> {text}</p>").replace(SPEECH[0], SAID, 1)
    transcript = read(page, ".html")
    assert transcript.segments[0].text == "Is it 10^6, or ~~40 mg~~ 20 mg?"
    assert transcript.dropped == {"hidden_text": 6}


def test_a_word_file_as_a_transcript_keeps_what_is_struck():
    body = "".join(para(f"{who}: ", run("40", "<w:strike/>"), f" {text}") for who, text in turns())
    assert said(read(word_file(body), ".docx"))[0] == ("Al Ek", f"~~40~~ {SPEECH[0]}")


@pytest.mark.parametrize(
    "top",
    [
        "Roof call\nWe agreed to buy forty tiles from the yard in May\n\n",
        "---\ntitle: Roof call\nsummary: We agreed to buy forty tiles from the yard in May\n---\n",
    ],
)
def test_only_one_line_above_the_first_turn_is_in_no_segment(top):
    transcript = read(top + written("{who}: {text}"), ".md")
    assert transcript.title == "Roof call"
    assert said(transcript) == [
        (None, "We agreed to buy forty tiles from the yard in May"),
        *turns(),
    ]


def test_speech_in_elements_and_in_lists_of_lines():
    xml = written("<rede><p><r/>{who}:</p><p>{text}</p></rede>")
    records = [{"names": [who], "utterances": text.split(" ", 1)} for who, text in turns()]
    assert said(read(f"<?xml version='1.0'?>\n<s>\n{xml}\n</s>", ".xml")) == turns()
    assert said(read(json.dumps({"turns": records}), ".json")) == turns()


def test_a_log_with_labels_is_a_document():
    line = "2031-05-03 04:30:31, Info   CBS   {}: 3054_{} was set by client Updater."
    assert (
        find("\n".join(line.format(("Session", "Job")[n % 2], n) for n in range(40)), ".log") == []
    )


def test_pasted_fields_in_one_part_of_a_long_call_do_not_rule_it_out():
    talk = "".join(f"{NAMES[n % 2]}: {FOREIGN[n % 3]}\n" for n in range(150))
    fields = "".join(f"    path: /srv/pier_{n}.cfg\n    status: 0x{n:04}\n" for n in range(30))
    transcript = read(talk + fields + talk * 2, ".txt")
    assert sum(who in NAMES for who, _ in said(transcript)) == 450
