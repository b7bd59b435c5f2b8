"""Layouts that podcasts and committees publish in, and lists that resemble them."""

import pytest

from tests.transcripts.samples import find, read, said, vtt
from tests.transcripts.test_further_shapes import (
    NAMES,
    SPEECH,
    STARTS,
    VOICES,
    starts,
    turns,
    written,
)


@pytest.mark.parametrize(
    "template",
    [
        '<span class="host">{who}:</span> {text}\n',
        "<b>{who}:</b> {text}<br>",
        "  <p><strong>{who}</strong>:</p>\n  <p>{text}</p>",
        "***{who}:*** {text}\n",
    ],
)
def test_a_name_in_markdown_can_be_set_in_any_way(template):
    assert said(read(f"# Roofs\n\n{written(template)}", ".md")) == turns()


@pytest.mark.parametrize(
    "template",
    [
        '<a href="#t={s}">0:{s:02}</a> **{who}:** {text}\n',
        "<cite>{who}:</cite>\n<time>0:{s:02}</time>\n<p>{text}</p>",
        '<turn speaker="{who}" timestamp="00:{s:02}">\n\n{text}\n\n</turn>\n',
        '<u start="{s}" end="{e}.5" who="{who}">{text}</u>',
        "[00:{s:02}](javascript:void(0);) {who}: {text}\n",
        "**{who}** [00:{s:02}](roof.mp3?t={s}): {text}\n",
    ],
)
def test_a_time_can_be_in_a_tag_or_in_any_link(template):
    transcript = read(written(template), ".md")
    assert (said(transcript), starts(transcript)) == (turns(), STARTS)


def test_xml_with_an_element_for_each_turn():
    body = written('<u who="{who}" start="{s}.0">{text}</u>')
    transcript = read(f'<?xml version="1.0"?>\n<talk>\n{body}\n</talk>\n', ".xml")
    assert (said(transcript), starts(transcript)) == (turns(), STARTS)


@pytest.mark.parametrize("top", ['<div class="talk">', "<!-- draft -->\n<div>"])
def test_markdown_that_opens_with_a_tag_keeps_its_lines(top):
    body = written("**{who}:** {text}\n")
    assert said(read(f"{top}\n\n{body}\n</div>\n", ".md")) == turns()


def test_a_tag_that_somebody_speaks_of_stays():
    speech = "I put a <div> in a <span>, and `<b>this</b>` in the <p> below."
    body = written("<p><b>{who}:</b> {text}</p>")
    assert said(read(f"{body}\n\n**Al Ek:** {speech}\n", ".md")) == [*turns(), ("Al Ek", speech)]


def test_a_transcript_can_be_a_field_of_the_front_matter():
    body = written("  **{who}**\n\n  {text}\n")
    transcript = read(f"---\ntitle: Roofs\ntranscript: |\n{body}\nkind: talk\n---\n", ".md")
    assert (transcript.title, said(transcript)) == ("Roofs", turns())


def test_a_handle_between_underscores_is_not_in_italics():
    handles = ("al12", "_bea_li_")
    assert said(read(written("[0:{s:02}] {who}: {text}", handles), ".md")) == turns(handles)
    assert said(read(written("_{who}_: {text}\n", ("al", "bea")), ".md")) == turns(("al", "bea"))


def test_initials_may_spell_a_word():
    text = written("{who}: {text}\n", ("AE", "BLI")) + "\nIS: I have a ladder.\n"
    assert said(read(text, ".md"))[-1] == ("IS", "I have a ladder.")


def test_a_field_of_names_below_a_heading_is_a_note():
    item = "## Roofs\n\nPresenter: Al van Ek (AE)\n\n" + written("{who}: {text}\n", ("AE", "BL"))
    speakers = {speaker for speaker, _ in said(read(f"{item}\n{item}", ".md"))}
    assert speakers == {None, "AE", "BL"}


def test_a_bold_mark_with_a_time_is_nobodys_speech():
    part = written("**{who}:** {text}\n")
    transcript = read(f"{part}\n**Break:** \\[00:10:02.15\\]\n\n{part}", ".md")
    assert said(transcript) == [*turns(), (None, "Break: [00:10:02.15]"), *turns()]


@pytest.mark.parametrize(("form", "names"), [("{} {}", VOICES), ("{} - {}", NAMES)])
def test_a_label_in_a_cue_needs_no_colon(form, names):
    assert said(read(vtt(*(form.format(*turn) for turn in turns(names))))) == turns(names)


def test_a_dash_in_a_few_cues_is_speech():
    cues = [*SPEECH, *["Paris - I loved it.", "Rome - not so much."] * 2]
    assert said(read(vtt(*cues))) == [(None, cue) for cue in cues]


def test_a_role_beside_a_name_is_kept_once():
    found = said(read(written("{who} -- Head Roofer\n\n{text}\n"), ".txt"))
    assert [turn for turn in found if turn[0]] == turns()
    assert [text for who, text in found if not who] == [f"{who} Head Roofer" for who in NAMES]


def test_roles_that_tell_namesakes_apart_stay():
    names = ("Al Ek -- North Roofs", "Al Ek -- South Roofs")
    assert said(read(written("{who}\n\n{text}\n", names), ".txt", format="plain")) == turns(names)


@pytest.mark.parametrize(
    "template",
    [
        "{who}: Salt on the Window Pane ({m}:{e:02})",
        "{who}: The care of roofs in cold places. Slate Press, 19{s:02}.\n",
        "{who}. The care of roofs in cold places. Slate Press, 19{s:02}.\n",
        "Mar 3, 2024 9:15:{s:02} AM org.roof.Pool{m} start\nSEVERE: The pool has no free slot.",
        "2024-03-04 10:{s:02} {who}: Review of the budget for the roof.",
    ],
)
def test_lists_and_logs_are_documents_beyond_doubt(template):
    assert find(written(template), ".txt") == []
