import json

import pytest

from tests.transcripts.samples import read, rows, said, texts


def read_json(value, **options):
    return read(json.dumps(value), ".json", **options)


def test_whisper_rounds_seconds_and_skips_empty_segments():
    segments = [{"start": 0.0, "end": 1.0049999, "text": " Hi."}, {"start": 1, "text": ""}]
    transcript = read_json({"text": " Hi.", "segments": segments})
    assert (transcript.dialect, rows(transcript)) == ("whisper", [(0, 1005, None, "Hi.")])
    assert len(transcript.notices) == 1


def test_whisper_cpp_without_offsets():
    entry = {"timestamps": {"from": "00:00:01,500", "to": "00:00:02,000"}, "text": " Hi."}
    assert rows(read_json({"transcription": [entry]})) == [(1500, 2000, None, "Hi.")]


def test_assemblyai_without_utterances_groups_words():
    spoken = [("Go", 0, 200), ("on.", 200, 400), ("Well", 500, 700), ("then", 9000, 9200)]
    words = [{"text": text, "start": start, "end": end} for text, start, end in spoken]
    transcript = read_json({"text": "Go on. Well then", "utterances": None, "words": words})
    assert rows(transcript) == [
        (0, 400, None, "Go on."),
        (500, 700, None, "Well"),
        (9000, 9200, None, "then"),
    ]


def test_deepgram_without_utterances_keeps_speaker_zero_and_every_channel():
    words = [
        {"word": "so", "punctuated_word": "So", "start": 0.1, "end": 0.2, "speaker": 0},
        {"word": "yes", "punctuated_word": "Yes.", "start": 0.3, "end": 0.5, "speaker": 1},
    ]
    channels = [{"alternatives": [{"words": words}]}, {"alternatives": [{"transcript": "Hm."}]}]
    transcript = read_json({"results": {"channels": channels}})
    assert said(transcript) == [("0", "So"), ("1", "Yes."), ("ch_1", "Hm.")]


def aws_item(content, start=None):
    kind = "punctuation" if start is None else "pronunciation"
    times = {} if start is None else {"start_time": f"{start}.0", "end_time": f"{start}.5"}
    return {"type": kind, "alternatives": [{"content": content}], **times}


AWS_ITEMS = [
    aws_item("Hi", 1),
    aws_item("."),
    aws_item("Ready", 2),
    aws_item("?"),
    aws_item("Yes", 3),
]


def test_aws_finds_speakers_in_their_own_list():
    turns = [
        {"speaker_label": "spk_0", "start_time": "1.0", "items": [{"start_time": "2.00"}]},
        {"speaker_label": "spk_1", "start_time": "3.0"},
    ]
    transcript = read_json({"results": {"items": AWS_ITEMS, "speaker_labels": {"segments": turns}}})
    assert rows(transcript) == [(1000, 2500, "spk_0", "Hi. Ready?"), (3000, 3500, "spk_1", "Yes")]


def test_aws_without_speakers_gives_sentences():
    assert texts(read_json({"results": {"items": AWS_ITEMS}})) == ["Hi.", "Ready?", "Yes"]


def test_a_chunk_file_reads_back():
    segment = {"id": "353", "start_ms": 5, "end_ms": None, "text": "Hi.", "raw_text": "<b>Hi.</b>"}
    (found,) = read_json({"chunk_id": "chunk-002", "segments": [segment]}).segments
    assert (found.id, found.start_ms, found.raw_text) == ("1", 5, "<b>Hi.</b>")


@pytest.mark.parametrize("time", [-1, "soon", float("nan"), float("inf"), 10**400, True, []])
def test_a_bad_time_costs_no_speech(time):
    transcript = read_json([{"start_ms": time, "text": "Hi."}])
    assert (rows(transcript), len(transcript.notices)) == ([(None, None, None, "Hi.")], 1)


def test_lone_surrogates_are_replaced():
    transcript = read_json([{"speaker": "A\udc00", "text": "Hi \ud83d"}])
    assert said(transcript) == [("A\ufffd", "Hi \ufffd")]


def test_a_dialect_overrides_the_shape():
    entries = [{"start": 2000, "end": 3000, "text": "Hi."}]
    assert rows(read_json(entries, format="assemblyai")) == [(2000, 3000, None, "Hi.")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('start\tend\ttext\n0\t900\t"Open, she said.', (0, 900, None, '"Open, she said.')),
        ('start\tend\ttext\n0\t900\t"Open."', (0, 900, None, '"Open."')),
        ('start\tend\ttext\n0\t900\t"Say ""ah""."', (0, 900, None, 'Say "ah".')),
        ("start\tend\ttext\n1\t2.5\tone\ttwo", (1000, 2500, None, "one two")),
        ("Text\tStart\tEnd\nHi.\t0:01\t0:02", (1000, 2000, None, "Hi.")),
        ("start\tend\ttext\n\t900\tHi.", (None, 900, None, "Hi.")),
        ("0\t900\tHi.", (0, 900, None, "Hi.")),
    ],
)
def test_tsv(text, expected):
    assert rows(read(text, ".tsv")) == [expected]


def test_a_broken_tsv_row_is_kept_whole():
    transcript = read("start\tend\ttext\n0\t900\tOne\nand two.", ".tsv")
    assert rows(transcript) == [(0, 900, None, "One"), (None, None, None, "and two.")]


@pytest.mark.parametrize("times", ["1.0\t3.0", "1000.0\t3000.0"])
def test_whole_numbers_with_a_point_get_the_unit_that_gives_a_plausible_length(times):
    assert rows(read(f"start\tend\ttext\n{times}\tHi.", ".tsv")) == [(1000, 3000, None, "Hi.")]


def test_a_first_entry_with_no_text_does_not_hide_the_shape():
    text = '{"segments": [{"start": 0, "end": 1}, {"start": 1, "end": 2, "text": "Hi."}]}'
    assert rows(read(text, ".json")) == [(1000, 2000, None, "Hi.")]
