import pytest

from tests.transcripts.samples import noticed_lines, read, rows, said, vtt

CONVERSATION = [("Al Ray", "Is it dry?"), ("Bea", "Not yet: wait."), ("Al Ray", "All right.")]


def conversation(template):
    return "\n".join(
        template.format(name=name, text=text, time=f"00:0{second}")
        for second, (name, text) in enumerate(CONVERSATION, 1)
    )


@pytest.mark.parametrize("suffix", [".txt", ".md", ""])
@pytest.mark.parametrize(
    "template",
    [
        "{name}: {text}",
        "{name}：{text}",
        "{name}:\n{text}\n",
        "[{name}] {text}",
        "**{name}:** {text}\n",
        "**{name}**: {text}\n",
        "[{time}] {name}: {text}",
        "{time} {name}: {text}",
        "{time}\t{name}:\t{text}",
        "- [{time}] **{name}:** {text}",
        "[{time}] [{name}] {text}",
        "{name} ({time}): {text}",
        "{name} ({time}):\n{text}\n",
        "{name} [{time}] {text}",
        "{name}: [{time}] {text}",
        "{name}   {time}\n{text}\n",
        "{name} {time}\n{text}\n",
        "{name} - {time}\n\n{text}\n",
        "[{name}] {time}\n{text}\n",
        "{time} {name}\n{text}\n",
        "### {name} ({time})\n\n{text}\n",
        "{name}:\n{time}\n{text}\n",
        "{name}\n{time}\n{text}\n",
        "{time}\n{name}\n{text}\n",
        "{name}\n{time}\n{name} {time}\n{text}\n",
        "{time}{name}: {text}",
    ],
)
def test_ways_to_open_a_turn(template, suffix):
    transcript = read(conversation(template), suffix)
    assert said(transcript) == CONVERSATION
    starts = [segment.start_ms for segment in transcript.segments]
    assert starts == ([1000, 2000, 3000] if "{time}" in template else [None] * 3)
    assert (transcript.dialect, transcript.notices) == ("plain", [])


def test_teams_text():
    transcript = read(
        "Plans-Meeting Recording\nMay 2, 2030, 9:00AM\n\nAl Ray started transcription\n\n"
        "Al Ray   0:04\nBea: when?\nI think we stopped transcription\n\nBea   0:09\n10:30\n\n"
        "Al Ray   1:02:03\nSee you at 10:30\n\nAl Ray stopped transcription\n",
        ".txt",
    )
    assert rows(transcript) == [
        (4000, None, "Al Ray", "Bea: when? I think we stopped transcription"),
        (9000, None, "Bea", "10:30"),
        (3_723_000, None, "Al Ray", "See you at 10:30"),
    ]
    assert transcript.title == "Plans-Meeting Recording"
    assert (transcript.date, transcript.dropped) == ("2030-05-02", {"exporter_lines": 3})


def test_time_marks_date_the_speech_below_them():
    transcript = read(
        "00:00:00\nAl: One.\nBea: Two.\n00:05:00\nStill two.\nAl: Three.\n"
        "Transcription ended after 00:06:00",
        ".txt",
    )
    assert rows(transcript) == [
        (0, None, "Al", "One."),
        (None, None, "Bea", "Two."),
        (300_000, None, "Bea", "Still two."),
        (None, None, "Al", "Three."),
    ]


@pytest.mark.parametrize("template", ["[{}] {}", "{} {}", "{}\n{}"])
def test_timed_speech_with_no_speakers(template):
    speech = ["Yes.", "Behold: a kite.", "Yes.", "It flies.", "Marvel: it lands.", "Good."]
    text = "\n".join(template.format(f"0:0{n}", words) for n, words in enumerate(speech))
    assert rows(read(text, ".txt")) == [(n * 1000, None, None, w) for n, w in enumerate(speech)]


def test_wrapped_lines_and_one_time_speakers():
    text = "AL: We need\nall of the\nfollowing: glue.\nBEA: Fine.\nAL: Who else?\nCY: Me."
    assert said(read(text, ".txt")) == [
        ("AL", "We need all of the following: glue."),
        ("BEA", "Fine."),
        ("AL", "Who else?"),
        ("CY", "Me."),
    ]


@pytest.mark.parametrize(
    "title", ["# Paint: a review", "Weekly Sync: March 4", "Date: 4 March\nAttendees: Al, Bea"]
)
def test_a_title_with_a_colon_is_not_a_turn(title):
    transcript = read(f"{title}\n\n---\n" + conversation("{name}: {text}"), ".md")
    first, *others = title.lstrip("# ").split("\n")
    assert transcript.title == first
    assert said(transcript) == [*((None, line) for line in others), *CONVERSATION]


def test_a_name_holds_over_paragraphs_and_an_empty_turn_is_noticed():
    transcript = read("Al: One.\n\nMore.\n\nBea:\n\nAl: Two.", ".txt", required=True)
    assert said(transcript) == [("Al", "One. More."), ("Al", "Two.")]
    assert noticed_lines(transcript) == [5]


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("Speaker 1  12:00\nWe begin.\n\nSpeaker 2  12:41\nYes.\n", ["Speaker 1", "Speaker 2"]),
        (
            "3 June 2030, 14:15\n45s\n\nAl   0:03\nWhen?\n\nBea   0:15\nNow\nor 1:00\n",
            ["Al", "Bea"],
        ),
        ("Plan\n2 Min. 10 Sek.\n\nUwe   0:04\nMorgen.\n\nEva   0:15\nHallo.\n", ["Uwe", "Eva"]),
        (
            "Roof: round two - Transcript\n00:00:00\nAl: Up?\nBea: Yes.\nAl: Good.",
            ["Al", "Bea", "Al"],
        ),
        ("al: is the roof done?\nbea: Nearly.\nal: Good.\n", ["al", "bea", "al"]),
        ("R: Why did you move?\nP: For work.\nR: When?\nP: In May.\n", ["R", "P", "R", "P"]),
    ],
)
def test_short_conversations_are_transcripts(text, speakers):
    assert [speaker for speaker, _ in said(read(text, ".txt")) if speaker] == speakers


PROSE = "The river rose through the night and nobody in the village slept at all.\n\n"
DOCUMENTS = {
    "empty": " \n",
    "prose": PROSE * 5,
    "faq": "Q: Is it free?\nA: Yes, it is.\n\nQ: Is it fast?\nA: Very.\n",
    "spelled-out faq": "**Question:** Why?\n\n**Answer:** Because.\n\n" * 3,
    "fields": "Colour: red\nWeight: 3 kg\n\nColour: blue\nWeight: 4 kg\n",
    "yaml": "host: a\nport: 1\nhost: b\nport: 2\n",
    "glossary": "Ash: A pale wood.\nElm: A tough wood.\nOak: A hard wood.\n",
    "troubleshooting": "Problem: It hums.\nSolution: Oil it.\n\n" * 3,
    "fenced sample": f"# Captions\n\n```\n{vtt('One.', 'Two.')}```\n",
    "bare sample": f"# Captions\n\n{PROSE}{vtt('One.', 'Two.')}\n{PROSE}",
    "log": "00:00:01 INFO The server is up.\n00:00:02 WARN The disk is nearly full.\n",
    "dated log": "2030-01-02 10:00:01 app: The server is up.\n" * 5,
    "syslog": "10:00:01 sshd: session opened for user al\n10:00:02 cron: job 7 has started\n" * 3,
    "agenda": "09:00 Welcome and coffee for everyone\n09:30 A talk about the new roof\n",
    "chapters": "0:00 Intro\n1:30 Setup\n4:00 Results\n",
    "play": f"AL: Who goes there?\n\n{PROSE}BEA: A friend.\n\n{PROSE}AL: Pass.\n",
    "quoted exchange": conversation("{name}: {text}") + "\n" + PROSE.replace("\n\n", "\n") * 3000,
    "changelog": "- CLI: Added a flag.\n- API: Fixed a leak.\n" * 3,
    "german faq": "F: Warum?\nA: Weil es so ist.\n" * 3,
    "russian faq": "Вопрос: Почему так?\nОтвет: Потому что так надо.\n" * 3,
    "changes by component": "[core] Fix the leak.\n[cli] Add a flag.\n" * 3,
    "changes by kind": "New: A door.\nImproved: The hinge.\n" * 3,
    "boot log": "00:00:01 kernel: The link is up.\n00:00:02 init: Started the clock.\n" * 2,
    "verses": "1:1 First there was a roof.\n1:2 And it had no tiles.\n1:3 Then it had.\n",
    "rota": "Monday: Run five miles.\nTuesday: Rest all day.\n" * 3,
    "package fields": "Classifier: Topic :: Text Processing :: General\n" * 3
    + "Requires-Dist: attrs >= 24; extra == 'all'\n" * 3,
    "licence list": "Files: src/*\nCopyright: 2030 Al Bo\nLicense: MIT\n Use it as you like.\n\n"
    * 3,
    "mail": "Received: by one host for another one.\n" * 4 + "Sender: The list for roofs.\n",
    "other json": '{"text": "A note.", "pinned": true}',
    "json lines": '{"text": "a"}\n{"text": "b"}\n',
}


@pytest.mark.parametrize("suffix", [".txt", ".md", ""])
@pytest.mark.parametrize("name", DOCUMENTS)
def test_documents_are_not_transcripts(name, suffix):
    assert read(DOCUMENTS[name], suffix) is None


@pytest.mark.parametrize("options", [{"required": True}, {"format": "plain"}])
def test_prose_that_must_be_a_transcript_is_read_by_line(options):
    transcript = read("It rained.\n\nIt stopped.", ".txt", **options)
    assert said(transcript) == [(None, "It rained."), (None, "It stopped.")]
    assert len(transcript.notices) == 1


def test_a_time_may_follow_an_at_sign():
    text = "@0:03 - Ana Ruiz\nShall we start?\n\n@0:09 - Wei Chen\nYes, I am ready.\n"
    assert [(s.start_ms, s.speaker) for s in read(text).segments] == [
        (3_000, "Ana Ruiz"),
        (9_000, "Wei Chen"),
    ]


def test_stack_traces_are_no_conversation():
    trace = (
        'Traceback (most recent call last):\n  File "a.py", line 3\nValueError: it is a bad value\n'
    )
    assert read("".join(f"job {n} could not be done\n{trace}" for n in range(40)), ".txt") is None
