"""Each maker's format, in the shape that its documentation gives."""

import json

import pytest

from chunkfit.domain.base.errors import InputError
from tests.transcripts.samples import find, rows

HI, YES = (1000, 2000), (3000, 3500)


def google_word(word, start, end, tag):
    return {"word": word, "startTime": f"{start}s", "endTime": f"{end}s", "speakerTag": tag}


def eleven(text, start, end, speaker, kind="word"):
    return {"text": text, "start": start, "end": end, "type": kind, "speaker_id": speaker}


def rev(value, start=None, end=None):
    return {"type": "text" if start else "punct", "value": value, "ts": start, "end_ts": end}


def both(first, second):
    return [(*HI, first, "Hi there."), (*YES, second, "Yes.")]


REPLIES = {
    "openai plain": ({"text": "Hi there.", "usage": {}}, [(None, None, None, "Hi there.")]),
    "openai words": (
        {
            "text": "Hi there",
            "words": [
                {"word": "Hi", "start": 1.0, "end": 1.4},
                {"word": "there", "start": 1.5, "end": 2.0},
            ],
        },
        [(*HI, None, "Hi there")],
    ),
    "assemblyai paragraphs": (
        {"paragraphs": [{"text": "Hi there.", "start": 1000, "end": 2000, "words": []}]},
        [(*HI, None, "Hi there.")],
    ),
    "google tags": (
        {
            "results": [
                {"alternatives": [{"transcript": "Hi there. Yes."}]},
                {
                    "alternatives": [
                        {
                            "words": [
                                google_word("Hi", 1, 1.4, 1),
                                google_word("there.", 1.5, 2, 1),
                                google_word("Yes.", 3, 3.5, 2),
                            ]
                        }
                    ]
                },
            ]
        },
        both("1", "2"),
    ),
    "azure batch": (
        {
            "recognizedPhrases": [
                {
                    "channel": 1,
                    "offset": "PT3S",
                    "duration": "PT0.5S",
                    "nBest": [{"display": "Yes."}],
                },
                {
                    "channel": 0,
                    "offset": "PT1S",
                    "duration": "PT1S",
                    "nBest": [{"display": "Hi there."}],
                },
            ]
        },
        both("ch_0", "ch_1"),
    ),
    "azure fast": (
        {
            "phrases": [
                {
                    "speaker": 1,
                    "offsetMilliseconds": 3000,
                    "durationMilliseconds": 500,
                    "text": "Yes.",
                }
            ]
        },
        [(*YES, "1", "Yes.")],
    ),
    "rev elements": (
        {
            "monologues": [
                {
                    "speaker": 0,
                    "elements": [rev("Hi", 1, 1.4), rev(" "), rev("there", 1.5, 2), rev(".")],
                }
            ]
        },
        [(*HI, "0", "Hi there.")],
    ),
    "elevenlabs words": (
        {
            "text": "Hi there. Yes.",
            "words": [
                eleven("Hi", 1, 1.4, "a"),
                eleven(" ", 1.4, 1.5, "a", "spacing"),
                eleven("there.", 1.5, 2, "a"),
                eleven("Yes.", 3, 3.5, "b"),
            ],
        },
        both("a", "b"),
    ),
    "podcast segments": (
        {"segments": [{"speaker": "Al", "startTime": 1, "endTime": 2, "body": "Hi there."}]},
        [(*HI, "Al", "Hi there.")],
    ),
    "json3 events": (
        {
            "events": [
                {
                    "tStartMs": 1000,
                    "dDurationMs": 1000,
                    "segs": [{"utf8": "Hi"}, {"utf8": " there."}],
                },
                {"tStartMs": 1900, "aAppend": 1, "segs": [{"utf8": "\n"}]},
            ]
        },
        [(*HI, None, "Hi there.")],
    ),
    "json pairs": (
        {
            "chunks": [
                {"timestamp": [1.0, 2.0], "text": "Hi there."},
                {"timestamp": [3.0, 3.5], "text": "Yes."},
            ]
        },
        both(None, None),
    ),
    "json nested": (
        [
            {
                "participant": {"name": "Al"},
                "words": [
                    {"text": "船", "start": 1.0, "end": 1.4},
                    {"text": "です。", "start": 1.4, "end": 2.0},
                ],
            },
            {
                "participant": {"name": "Bea"},
                "words": [{"text": "はい。", "start": 3.0, "end": 3.5}],
            },
        ],
        [(*HI, "Al", "船です。"), (*YES, "Bea", "はい。")],
    ),
}
TTML = """<?xml version="1.0"?>
<tt xmlns="http://www.w3.org/ns/ttml" xmlns:m="http://www.w3.org/ns/ttml#metadata"
    xmlns:p="http://www.w3.org/ns/ttml#parameter" p:tickRate="10" p:frameRate="24">
<head><metadata><m:agent xml:id="a"><m:name>Al</m:name></m:agent></metadata></head>
<body><div begin="1s"><p begin="0s" end="10t" m:agent="a">Hi<br/><span>there.</span></p>
<p begin="00:00:02.000" dur="00:00:00:12">Yes.</p></div></body></tt>"""
TEXTS = {
    "ttml agents": (TTML, both("Al", None)),
    "ttml youtube": (
        '<transcript><text start="3" dur="0.5">It&amp;#39;s me.</text></transcript>',
        [(*YES, None, "It's me.")],
    ),
    "ass script": (
        "[Script Info]\n[Events]\nFormat: Start, End, Name, Text\n"
        "Comment: 0:00:00.00,0:00:01.00,,x\nDialogue: 0:00:03.00,0:00:03.50,Bea,Yes.\n"
        "Dialogue: 0:00:01.00,0:00:02.00,Al,{\\i1}Hi\\Nthere.",
        both("Al", "Bea"),
    ),
    "srt whisper.cpp": (
        "1\n00:00:01,000 --> 00:00:02,000\n(speaker 0) Hi there. [SPEAKER_TURN]\n\n"
        "2\n00:00:03,000 --> 00:00:03,500\n(speaker 1) Yes.\n",
        both("speaker 0", "speaker 1"),
    ),
    "plain zoom chat": (
        "23:59:58 From  Al Ek  to  Everyone:\n\tHi there.\n"
        "00:00:01 From bea to Al Ek(Privately): +1",
        [(86_398_000, None, "Al Ek", "Hi there."), (86_401_000, None, "bea", "+1")],
    ),
    "plain page": (
        "<html><script>x</script><cite>Al:</cite><time>0:01</time><p>Hi there.</p>"
        "<cite>Bea:</cite><time>0:03</time><p>Yes &amp; no.</p>",
        [(1000, None, "Al", "Hi there."), (3000, None, "Bea", "Yes & no.")],
    ),
    **{name: (json.dumps(reply), wanted) for name, (reply, wanted) in REPLIES.items()},
}


@pytest.mark.parametrize("name", TEXTS)
def test_content_alone_shows_the_format(name):
    text, wanted = TEXTS[name]
    transcript = find(text, "")
    assert (transcript.dialect, rows(transcript)) == (name.split()[0], wanted)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TTML[:-20], "cut off"),
        (TTML.replace("<head>", "<!ENTITY a 'b'><head>"), "entities"),
        ('{"segments": [{"start": 0.0, "text": "Hi', "cut off"),
    ],
)
def test_a_broken_transcript_is_no_document(text, cause):
    with pytest.raises(InputError, match=cause):
        find(text, ".txt")
