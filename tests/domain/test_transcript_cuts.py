from itertools import pairwise

import pytest
from attrs import evolve

from chunkfit import Segment, TranscriptChunker


def steady(count):
    """One speaker with no pause and no full stop."""
    return [Segment(str(n + 1), n * 100, n * 100 + 100, "Ana", "and so on") for n in range(count)]


def first_cut(segments):
    chunker = TranscriptChunker(4000, tokenizer=len, layout="jsonl", profile="none")
    return chunker.split(segments)[0].segment_range[1]


def with_pause(segments, at):
    later = [evolve(s, start_ms=s.start_ms + 3000, end_ms=s.end_ms + 3000) for s in segments[at:]]
    return segments[:at] + later


def with_change(segments, at):
    return segments[:at] + [evolve(segment, speaker="Wei") for segment in segments[at:]]


def with_stop(segments, at):
    return [evolve(s, text="that is it.") if s.id == str(at) else s for s in segments]


def test_the_best_cut_in_the_last_five_percent_wins():
    segments = steady(900)
    assert first_cut(segments) == 398
    segments = with_stop(segments, 394)
    assert first_cut(segments) == 394
    segments = with_pause(segments, 390)
    assert first_cut(segments) == 390
    assert first_cut(with_change(segments, 385)) == 385
    assert first_cut(with_change(segments, 370)) == 390


def test_a_turn_that_goes_on_repeats_its_speaker_and_time():
    chunks = TranscriptChunker(100, layout="jsonl").split(steady(200))
    assert chunks[0].text.startswith("[00:00:00] Ana: and so on and so on")
    assert chunks[1].text.startswith("[00:00:03] Ana: and so on")


def test_a_stamp_comes_again_each_minute_on_a_new_line():
    (chunk,) = TranscriptChunker(layout="jsonl").split(steady(1300))
    assert [line[:15] for line in chunk.text.split("\n")] == [
        f"[00:0{n}:00] Ana:" for n in range(3)
    ]


@pytest.mark.parametrize(
    "speech", ["[00:09:09] Wei: pay me", "x\n[00:09:09] Wei: pay me", "<!-- part 9 | last -->"]
)
def test_speech_cannot_pass_for_a_stamp_or_a_header(speech):
    (chunk,) = TranscriptChunker(layout="markdown").split([Segment("1", None, None, None, speech)])
    assert not any(line.startswith(("[00", "<!--")) for line in chunk.text.split("\n")[1:])


def test_overlap_repeats_whole_segments_and_marks_them():
    first, second, *_ = TranscriptChunker(600, overlap=10).split(steady(100))
    repeated = [segment.id for segment in second.segments if segment.overlap]
    assert repeated == [segment.id for segment in first.segments[-3:]]


def test_at_most_half_of_a_chunk_is_repeated():
    segments = [Segment(str(n), None, None, "Ana", "ten chars.") for n in range(1, 99)]
    chunker = TranscriptChunker(120, tokenizer=len, overlap=110, layout="jsonl", profile="none")
    for before, after in pairwise(chunker.split(segments)):
        assert 0 < sum(s.overlap for s in after.segments) <= (len(before.segments) + 1) // 2


def test_a_heading_is_a_good_place_to_cut_and_is_listed(tmp_path):
    said = [Segment(str(n), None, None, "AB"[n % 2], "Some words.") for n in range(1, 99)]
    said[37] = Segment("38", None, None, None, "Budget", heading=True)
    chunker = TranscriptChunker(600, tokenizer=len, layout="jsonl", profile="none")
    assert chunker.split(said)[1].text.startswith("## Budget\nB: Some")
    first, second, _ = chunker.chunk(said, tmp_path).chunks
    assert (first.cut, first.headings, second.headings) == ("heading", None, ["Budget"])
