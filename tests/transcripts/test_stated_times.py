"""Times and voices are as the file states them: zones, late starts, channels and streams."""

import json

import pytest

from chunkfit.domain.base.months import month_number
from tests.transcripts.samples import read, rows, said
from tests.transcripts.test_further_shapes import SPEECH, starts, turns

HOUR = 3_600_000


def chat(stamps, template="[{}] {}: {}"):
    lines = (template.format(stamp, *turn) for stamp, turn in zip(stamps, turns(), strict=False))
    return read("\n".join(lines), ".txt")


@pytest.mark.parametrize(
    "times",
    [
        "T01:59:40+01:00,T01:59:50+01:00,T03:00:00+02:00,T03:00:10+02:00",
        "T12:00:00+02:00,T10:00:10Z,T15:30:20+05:30,T06:30:30-03:30",
        " 12:00:00 +0200, 10:00:10 UTC, 13:00:20 GMT+3, 11:00:30+01",
        " 1:59:40 AM EST, 1:59:50 AM EST, 3:00:00 AM EDT, 12:00:10 AM PDT",
    ],
)
def test_zones_count_in_turns_and_in_records(times):
    stamps = [f"2031-03-30{time}" for time in times.split(",")]
    records = [
        {"time": stamp, "speaker": who, "text": text}
        for stamp, (who, text) in zip(stamps, turns(), strict=False)
    ]
    for transcript in (chat(stamps), read(json.dumps(records), ".json")):
        assert (starts(transcript), transcript.notices) == ([0, 10_000, 20_000, 30_000], [])


def test_the_end_of_a_span_is_no_zone():
    stamps = [f"2031-03-30 10:0{n}-10:0{n + 1}" for n in (0, 2, 4, 6)]
    assert starts(chat(stamps)) == [0, 120_000, 240_000, 360_000]


@pytest.mark.parametrize(
    ("stamps", "first", "step"),
    [
        (["05:10:00", "05:10:05", "05:10:10", "05:10:15"], 5 * HOUR + 600_000, 5000),
        (["310:00", "310:05", "310:10", "310:15"], 5 * HOUR + 600_000, 5000),
        (["23:59:50", "23:59:55", "00:00:00", "00:00:05"], 24 * HOUR - 10_000, 5000),
        (["11:58 AM", "11:59 AM", "12:00 PM", "12:01 PM"], 12 * HOUR - 120_000, 60_000),
    ],
)
def test_times_with_no_date_stay_as_they_stand(stamps, first, step):
    assert starts(chat(stamps)) == [first + n * step for n in range(4)]


def test_zooms_saved_captions_count_from_the_first():
    stamps = ["23:59:50", "23:59:55", "00:00:00", "00:00:05"]
    assert starts(chat(stamps, "[{1}] {0}\n{2}\n")) == [0, 5000, 10_000, 15_000]


@pytest.mark.parametrize(
    ("word", "number"),
    [("Févr", 2), ("ene", 1), ("martie", 3), ("marraskuuta", 11), ("мая", 5), ("jui", None)],
)
def test_a_month_is_known_by_its_start(word, number):
    assert month_number(word) == number


VOICES = [(0, 0), (1, 0), (1, 1), (0, 0)]
UTTERANCES = [
    {"start": 5 * n, "end": 5 * n + 4, "channel": channel, "speaker": speaker, "transcript": text}
    for n, ((channel, speaker), text) in enumerate(zip(VOICES, SPEECH, strict=False))
]
PHRASES = [
    {**u, "offsetMilliseconds": 1000 * u["start"], "text": u["transcript"]} for u in UTTERANCES
]


@pytest.mark.parametrize(
    "root", [{"results": {"utterances": UTTERANCES}}, {"phrases": PHRASES}, UTTERANCES]
)
def test_channels_that_each_number_their_speakers_stay_apart(root):
    speakers = [who for who, _ in said(read(json.dumps(root), ".json"))]
    assert speakers == ["ch_0", "ch_1_0", "ch_1_1", "ch_0"]


def test_a_named_speaker_is_the_same_on_any_channel():
    records = [{**u, "speaker": ("Al Ek", "Bea Li")[u["speaker"]]} for u in UTTERANCES]
    speakers = [who for who, _ in said(read(json.dumps(records), ".json"))]
    assert speakers == ["Al Ek", "Al Ek", "Bea Li", "Al Ek"]


@pytest.mark.parametrize("key", ["resultEndOffset", "resultEndTime", "result_end_offset"])
@pytest.mark.parametrize("end", ["3.500s", {"seconds": "3", "nanos": 500_000_000}])
def test_googles_results_have_their_ends(key, end):
    root = {"results": [{"alternatives": [{"transcript": "We open at nine."}], key: end}]}
    assert rows(read(json.dumps(root), ".json")) == [(None, 3500, None, "We open at nine.")]


def test_googles_tagged_words_replace_only_their_own_channel():
    def result(channel, word, second):
        times = {"startTime": {"seconds": second}, "endTime": {"seconds": second, "nanos": 10**8}}
        words = [{"word": word, "speakerTag": 1, **times}]
        return {"alternatives": [{"words": words}], "channelTag": channel}

    root = {"results": [result(1, "Yes.", 2), result(2, "Hello?", 1)]}
    assert rows(read(json.dumps(root), ".json")) == [
        (1000, 1100, "ch_1", "Hello?"),
        (2000, 2100, "ch_0", "Yes."),
    ]


@pytest.mark.parametrize("seam", ["\n\n", "\n", "\n\ufeff"])
@pytest.mark.parametrize("parts", [[(900_000, 1), (900_000, 7)], [(900_000, 1), (1_440_000, 1)]])
def test_the_joined_parts_of_a_stream(parts, seam):
    text = seam.join(
        f"WEBVTT\nX-TIMESTAMP-MAP=MPEGTS:{ticks},LOCAL:00:00:00.000\n\n"
        f"00:00:0{second}.000 --> 00:00:0{second}.900\nA boat is in."
        for ticks, second in parts
    )
    transcript = read(text)
    assert rows(transcript) == [(ms, ms + 900, None, "A boat is in.") for ms in (1000, 7000)]
    assert transcript.notices == []
