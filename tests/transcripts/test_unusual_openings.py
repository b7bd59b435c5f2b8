"""Openings at the edge of the grammar are read, or at least give nobody a wrong name."""

import pytest

from tests.docx_files import build_docx
from tests.transcripts.samples import find, noticed_lines, read, said

NAMES = ("Ines Roca", "Tom Ash", "Mei Wu")
TALK = [
    (NAMES[who], text)
    for who, text in [
        (0, "Morning all, can you hear me?"),
        (1, "Yes."),
        (2, "I mended the ramp last night, but the gate is still stuck."),
        (0, "Which gate?"),
        (2, "The north one. It jams after about 10 minutes."),
        (1, "I can look at it after lunch: it is probably the hinge."),
        (0, "Thanks. What about the timetable?"),
        (2, "Half done. I still need the tides for Tuesday."),
        (1, "I'll send them at 14:30."),
        (0, "Great."),
    ]
]


def written(template):
    lines = (template.format(who=who, text=text, s=5 * n) for n, (who, text) in enumerate(TALK))
    return "\n".join(lines)


@pytest.mark.parametrize(
    "template",
    [
        "[00:00:{s:02}] [Server thread/INFO]: <{who}> {text}",
        "2031-03-03 11:52:{s:02} - #pier - {who} - {text}",
        "2031-03-03 11:52:{s:02} | user={who} | msg={text}",
        "00 00 00 {s:02} {who} {text}",
    ],
)
def test_timed_lines_whose_names_the_grammar_misses_have_no_speaker_and_a_warning(template):
    transcript = read(written(template), ".txt")
    assert {who for who, _ in said(transcript)} == {None}
    assert "--turn-pattern" in transcript.notices[0].message


@pytest.mark.parametrize("template", ["{who} » {text}", "{who}: {text}"])
def test_guests_and_second_lines_in_a_long_talk(template):
    guests = [("Jan van Dijk", "May I add a word?"), ("Omar Ek", "No, thanks.")]
    talk = [*TALK * 3, *guests, *TALK * 2]
    talk[5::12] = [(who, f"{text}\nand one more thing: it leaks") for who, text in talk[5::12]]
    lines = (template.format(who=who, text=text, s=n) for n, (who, text) in enumerate(talk))
    assert said(read("\n".join(lines), ".txt")) == [(w, t.replace("\n", " ")) for w, t in talk]


def test_the_first_word_of_a_line_with_a_time_in_it_is_no_name():
    assert read(written("On 03 Mar 2031, at 11:52:{s:02}, {who} wrote:\n{text}\n"), ".txt") is None


def test_the_first_words_of_a_list_or_a_monologue_are_no_names():
    lines = [f"{('Add', 'Fix')[n % 2]} the {text.lower()}" for n, (_, text) in enumerate(TALK)]
    assert find("\n".join(f"- {line}" for line in lines), ".txt") == []
    timed = "\n".join(f"[00:{5 * n:02}] {line}" for n, line in enumerate(lines))
    assert said(read(timed, ".txt")) == [(None, line) for line in lines]


def test_a_label_that_reads_like_a_phrase_speaks_if_it_recurs():
    found = said(read(written("La señora {who} (Verdes): {text}\n").replace("a T", " T"), ".txt"))
    assert [text for _, text in found] == [text for _, text in TALK]


def test_a_word_after_a_diarisers_label_is_no_name():
    wanted = [(f"Speaker {NAMES.index(who) + 1}", text) for who, text in TALK]
    assert said(read("\n".join(f"{who} said: {text}" for who, text in wanted), ".txt")) == wanted


def test_the_chat_beside_a_call_is_not_put_in_the_speakers_mouth():
    lines = written("{who}: {text}").split("\n")
    lines.insert(3, "<gus_k> +1 from me")
    assert noticed_lines(read("\n".join(lines), ".txt")) == [4]
    found = said(read("\n".join([*lines, "<gus_k> bye"]), ".txt"))
    assert found == [*TALK[:3], ("gus_k", "+1 from me"), *TALK[3:], ("gus_k", "bye")]


def test_a_warning_in_a_converted_file_names_a_segment_since_it_has_no_lines():
    lines = written("{who}: {text}").split("\n")
    lines.insert(4, "Gus Kent: May I add something?")
    (notice,) = read(build_docx(*lines), ".docx").notices
    assert str(notice).startswith("segment 5: took a label that comes only once")
