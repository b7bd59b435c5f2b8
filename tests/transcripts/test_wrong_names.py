"""Rosters, titles and lone labels are no speakers, and a doubtful stretch is nobody's."""

import pytest

from tests.transcripts.samples import find, noticed_lines, read, said
from tests.transcripts.test_further_shapes import NAMES, SPEECH, starts, turns, written

CHIEF, ANALYST, GUEST = "Ines Varga", "Lena Frisk", "Omar Haddad"
ROLES = {CHIEF: "Harbor Kilns, Inc.", ANALYST: "Head of equity research", GUEST: "Birch & Co."}
CALL = [
    ("Operator", "Good day, and welcome. I will now hand over to our host."),
    (CHIEF, "Thank you. We sold more than we had planned, and I expect that to hold."),
    ("Operator", "Our first question comes from Lena Frisk."),
    (ANALYST, "Thanks. How did the kilns do this spring?"),
    (CHIEF, "They did well."),
    (ANALYST, "And will that last?"),
    (CHIEF, "Yes, I think so."),
    ("Operator", "Next is Omar Haddad."),
    (GUEST, "Can you say more on clay?"),
    (CHIEF, "I cannot."),
]
ROSTER = [
    "Company Participants",
    f"{CHIEF} - Chief Executive Officer",
    "Analysts",
    f"{ANALYST} - Alder Securities LLC",
    f"{GUEST} - Birch & Co.",
]


def call(name_line, above=(), title=(), below=(), gap="\n\n"):
    """The call, with a `title` above its questions."""
    lines = list(above)
    for number, (who, text) in enumerate(CALL):
        plain = name_line.partition("{who}")[0]
        opening = (
            name_line.format(who=who, role=ROLES[who]) if who in ROLES else plain + who + plain
        )
        lines += [*(title if number == 2 else ()), opening, text]
    return gap.join([*lines, *below])


def spoken(transcript):
    return [turn for turn in said(transcript) if turn[0]]


NAME_LINES = [
    "{who}",
    "**{who}**",
    "{who} - {role}",
    "{who} — {role}",
    "{who}, Chief Executive Officer, {role}",
    "{who} -- {role} -- Analyst",
    "{who}, {role} - Analyst   [3]",
    "**{who}** -- *{role}*",
]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("name_line", NAME_LINES)
@pytest.mark.parametrize(
    "parts",
    [
        {},
        {"above": ROSTER},
        {"above": [CHIEF, "Chief Executive Officer", ANALYST, "Alder Securities", "Presentation"]},
        {"above": [f"* {CHIEF}", "Harbor Kilns Inc. - CEO", f"* {GUEST}", "Birch - Analyst"]},
        {"title": ["Question-and-Answer Session"]},
        {"title": ["Questions & Answers:"]},
        {"title": ["Kiln Outlook"]},
    ],
)
def test_an_earnings_call(parts, name_line, gap):
    transcript = read(call(name_line, gap=gap, **parts), ".md")
    assert (spoken(transcript), transcript.notices) == (CALL, [])


@pytest.mark.parametrize("name_line", NAME_LINES[2:])
def test_a_roster_below_the_call(name_line):
    roster = (name_line.format(who=who, role=role) for who, role in ROLES.items())
    transcript = read(call(name_line, below=["Call participants:", *roster, "We may err."]), ".md")
    assert (spoken(transcript), transcript.notices) == (CALL, [])


@pytest.mark.parametrize("operator", ["Operator: ", "Operator\n\n"])
def test_the_operator_may_be_set_unlike_the_others(operator):
    text = call("**{who}**").replace("**Operator**\n\n", operator)
    assert spoken(read(text, ".md")) == CALL


def test_an_office_and_a_firm_below_each_name():
    assert spoken(read(call("{who}\nChief Executive Officer, {role}"), ".txt")) == CALL


def test_a_firm_is_kept_once_and_a_sections_title_is_a_heading():
    transcript = read(call("{who} - {role}", title=["Questions and Answers"]), ".txt")
    assert [(s.heading, s.text) for s in transcript.segments if not s.speaker] == [
        (False, f"{CHIEF} {ROLES[CHIEF]}"),
        (True, "Questions and Answers"),
        (False, f"{ANALYST} {ROLES[ANALYST]}"),
        (False, f"{GUEST} {ROLES[GUEST]}"),
    ]


def test_a_q_before_the_name_is_no_speaker():
    text = call("{who}").replace(f"\n{ANALYST}\n", f"\nQ - {ANALYST}\n", 1)
    assert spoken(read(text, ".txt")) == CALL


def test_a_name_a_dash_and_speech_are_turns_only_if_the_user_says_so():
    text = written("{who} - {text}")
    (doubt,) = find(text, ".txt")
    assert "--format plain" in doubt.message
    assert said(read(text, ".txt", format="plain")) == turns()


def test_labels_that_never_recur_are_a_form():
    labels = ("Project Name", "Team Members", "Open Points", "Next Steps")
    assert find("\n".join(f"{a}: {b}" for a, b in zip(labels, SPEECH, strict=False)), ".txt") == []


@pytest.mark.parametrize(
    ("template", "inserted"),
    [("{who}: {text}", "Sponsor: Buy a kiln."), ("{who}\n{text}", "Tile Talk\nBuy a kiln.")],
)
def test_a_lone_label_that_nobody_mentions_is_no_speaker(template, inserted):
    part = written(template)
    transcript = read(f"{part}\n{inserted}\n{part}", ".txt")
    assert said(transcript) == [*turns(), (None, inserted.replace("\n", " ")), *turns()]
    assert noticed_lines(transcript) == [part.count("\n") + 2]


def test_a_handle_that_comes_once_among_handles_is_a_guest():
    part = written("{who} said: {text}", ("al", "bea"))
    transcript = read(f"{part}\ncy said: Good.\n{part}", ".txt")
    assert said(transcript) == [*turns(("al", "bea")), ("cy", "Good."), *turns(("al", "bea"))]


def test_the_first_word_after_the_label_speaker_is_no_name():
    wanted = turns(("Al", "Speaker"))
    assert said(read(written("**{who}:** {text}\n", ("Al", "Speaker")), ".md")) == wanted


def test_answers_of_many_paragraphs():
    answer = [f"I laid row {n} in May, and it held through all of the storms." for n in "abcdefgh"]
    text = "\n\n".join(["**Al:** And then?", "**Bea:** " + "\n\n".join(answer)] * 3)
    assert said(read(text, ".md")) == [("Al", "And then?"), ("Bea", " ".join(answer))] * 3


@pytest.mark.parametrize(("signature", "minutes"), [("Ek, Al started transcription", 2), ("", 0)])
def test_a_recording_of_one_turn(signature, minutes):
    transcript = read(f"Roof\n\n{signature}\n\nEk, Al   {minutes}:12\n{SPEECH[1]}\n", ".txt")
    assert said(transcript) == [("Ek, Al", SPEECH[1])]
    assert starts(transcript) == [60_000 * minutes + 12_000]


PART = written("**{who}:** {text}\n")
MORE = "The gutter came last of all, and it took the whole of the summer and most of our money."


@pytest.mark.parametrize(
    ("between", "speaker", "warnings"),
    [
        (f"## Gutters\n\n{MORE}", NAMES[1], 0),
        (f"## Part two\n\n### Gutters\n\n{MORE}", NAMES[1], 0),
        (f"## Summary\n\n{MORE}", None, 0),
        (f"## Gutters\n\n- {MORE}", None, 1),
        (f"---\n\n{MORE}", None, 1),
    ],
)
def test_a_turn_goes_on_below_a_heading_or_else_a_warning_says_where(between, speaker, warnings):
    text = f"{PART}\n{between}\n\n{PART}"
    transcript = read(text, ".md")
    (segment,) = [segment for segment in transcript.segments if MORE in segment.text]
    assert (segment.speaker, noticed_lines(transcript)) == (speaker, [segment.line] * warnings)


def test_a_section_below_the_last_turn_is_nobodys():
    assert said(read(f"{PART}\n## Thanks to\n\n{MORE}", ".md"))[-1] == (None, MORE)


def test_a_name_that_recurs_alone_amid_turns_takes_no_words_to_the_speaker_above():
    text = f"{PART}\nCy Dorn\n\n{MORE}\n\n" * 2 + PART
    transcript = read(text, ".md")
    assert said(transcript) == [*turns(), (None, f"Cy Dorn {MORE}")] * 2 + turns()
    assert [text.split("\n")[line - 1] for line in noticed_lines(transcript)] == ["Cy Dorn"] * 2


def test_a_time_in_a_heading_with_an_anchor_dates_the_turn_below():
    text = "".join(f"### **00:0{n}:17** {{#00:0{n}:17}}\n\n{PART}\n" for n in (1, 2))
    transcript = read(text, ".md")
    assert [ms for ms in starts(transcript) if ms] == [77_000, 137_000]
    assert (said(transcript), transcript.notices) == (turns() * 2, [])


def test_a_heading_that_is_a_time_but_dates_nothing_is_named():
    transcript = read(f"{PART}\n### ⏱ 00:01:17\n\n{PART}", ".md")
    assert noticed_lines(transcript) == [PART.count("\n") + 2]


def test_times_that_come_in_bursts_are_a_programs():
    texts = ("Opened the file.", "Found a header in it, and then read all of the rows below that.")

    def log(step_ms):
        return "\n".join(
            f"2031-03-04 10:00:{n * step_ms / 1000:06.3f} {('Loader', 'Parser')[n % 2]}: {text}"
            for n, text in enumerate([*texts, "I am done."] * 4)
        )

    assert read(log(4000), ".txt") is not None
    assert read(log(20), ".txt") is None
