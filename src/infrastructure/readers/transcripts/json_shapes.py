"""Speech-to-text JSON whose speech is no flat list of records, or needs its maker's rules."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ....domain.reading.speech.records.utterances import Speech, joined, sentences
from ....domain.reading.speech.records.values import RawRecord, number, scalar_text
from .aws import aws_speech, is_aws
from .json_values import at, entries, first_keys

_REPLY_KEYS = frozenset(
    ["text", "usage", "logprobs", "task", "language", "duration", "segments", "words"]
)
_GOOGLE_RESULT_ENDS = ("resultEndTime", "resultEndOffset", "result_end_time", "result_end_offset")


class JsonShape(NamedTuple):
    """How to tell one maker's JSON, how to read it, and the unit of its times."""

    matches: Callable[[object], bool]
    speech: Callable[[object], Iterable[Speech]]
    unit: str = "s"


def _picked(found: Iterable[RawRecord], *keys: str) -> list[Speech]:
    """`keys` name the fields in the order of those of `Speech`."""
    return [Speech(*map(entry.get, keys)) for entry in found]


def _own_segments(root: object) -> object:
    return root if isinstance(root, list) else at(root, "segments")


def _is_own(root: object) -> bool:
    keys = first_keys(_own_segments(root))
    is_chunk = at(root, "chunk_id") is not None
    return {"text", "start_ms"} <= keys and (
        is_chunk or keys <= {"id", "start_ms", "end_ms", "speaker", "text", "raw_text"}
    )


def _own(root: object) -> Iterator[Speech]:
    for entry in entries(_own_segments(root)):
        said = Speech(*map(entry.get, ("text", "start_ms", "end_ms", "speaker")))
        yield said._replace(raw_text=entry.get("raw_text"))


def _is_text_alone(root: object) -> bool:
    """OpenAI's plain reply, or another that came with no times."""
    if not isinstance(root, dict) or any(map(root.get, ("segments", "words", "utterances"))):
        return False
    is_assemblyai = not root.keys().isdisjoint({"audio_duration", "audio_url"})
    has_speech = isinstance(root.get("text"), str) or root.get("segments") == []
    return has_speech and (root.keys() <= _REPLY_KEYS or is_assemblyai)


def _is_whisper_cpp(root: object) -> bool:
    segments = at(root, "transcription")
    return segments == [] or not first_keys(segments).isdisjoint({"offsets", "timestamps"})


def _whisper_cpp(root: object) -> Iterator[Speech]:
    for entry in entries(root, "transcription"):
        times = entry.get("offsets") or entry.get("timestamps")
        speaker = None if entry.get("speaker") == "?" else entry.get("speaker")
        yield Speech(entry.get("text"), at(times, "from"), at(times, "to"), speaker)


def _is_deepgram(root: object) -> bool:
    return isinstance(at(root, "results", "channels", 0, "alternatives"), list) or (
        "transcript" in first_keys(at(root, "results", "utterances"))
    )


def _deepgram(root: object) -> list[Speech]:
    fields = ("start", "end", "speaker", "channel")
    found = _picked(entries(root, "results", "utterances"), "transcript", *fields)
    for index, channel in enumerate([] if found else entries(root, "results", "channels")):
        best = at(channel, "alternatives", 0)
        words = entries(best, "words")
        spelling = "punctuated_word" if "punctuated_word" in first_keys(words) else "word"
        spoken = [*sentences(_picked(words, spelling, *fields))] or [Speech(at(best, "transcript"))]
        found += [said._replace(channel=index) for said in spoken]
    return found


def _is_google(root: object) -> bool:
    return "alternatives" in first_keys(_google_results(root)) and not first_keys(
        at(_google_results(root), 0, "alternatives")
    ).isdisjoint({"transcript", "words"})


def _google_results(root: object) -> object:
    """A batch job of version 2 files them under the address of their recording."""
    results = at(root, "results") or at(root, "response", "results")
    if isinstance(results, dict) and len(results) == 1:
        (recording,) = results.values()
        return at(at(recording, "inlineResult") or recording, "transcript", "results")
    return results


def _google(root: object) -> list[Speech]:
    """With speakers, a channel's last result gives every word again, each with its speaker."""
    by_channel: defaultdict[str, list[Speech]] = defaultdict(list)
    for result in entries(_google_results(root)):
        channel = f"{(number(_first_of(result, 'channelTag', 'channel_tag')) or 1) - 1:g}"
        found, best = by_channel[channel], at(result, "alternatives", 0)
        words = [_google_word(word) for word in entries(best, "words")]
        text = at(best, "transcript")
        if any(word.speaker for word in words):
            if found and (not text or words[0].start == found[0].start):
                found.clear()
            found += sentences(words)
        elif text and words:
            found.append(Speech(text, words[0].start, words[-1].end))
        elif text:
            found.append(Speech(text, end=_google_time(result, *_GOOGLE_RESULT_ENDS)))
    return [
        said._replace(channel=channel) for channel, found in by_channel.items() for said in found
    ]


def _google_word(word: RawRecord) -> Speech:
    start = _google_time(word, "startTime", "startOffset", "start_time", "start_offset")
    end = _google_time(word, "endTime", "endOffset", "end_time", "end_offset")
    speaker = _first_of(word, "speakerLabel", "speakerTag", "speaker_label", "speaker_tag")
    return Speech(word.get("word"), start or (end and 0), end, speaker)  # A zero is left out.


def _google_time(record: RawRecord, *keys: str) -> object:
    """A protobuf `Duration`, which is written as `"1.5s"` or as its seconds and nanoseconds."""
    time = _first_of(record, *keys)
    if isinstance(time, dict):
        seconds = at(time, "seconds", "low") or time.get("seconds")  # Node splits a long integer.
        return (number(seconds) or 0) + (number(time.get("nanos")) or 0) / 1e9
    return time


def _first_of(record: RawRecord, *keys: str) -> object:
    return next(filter(None, map(record.get, keys)), None)


def _is_azure(root: object) -> bool:
    return isinstance(at(root, "recognizedPhrases"), list) or (
        "offsetMilliseconds" in first_keys(at(root, "phrases"))
    )


def _azure(root: object) -> list[Speech]:
    """A batch job's phrases, or those of fast transcription."""
    return [
        Speech(
            phrase.get("text", at(phrase, "nBest", 0, "display")),
            phrase.get("offsetMilliseconds", phrase.get("offset")),
            speaker=phrase.get("speaker"),
            channel=phrase.get("channel"),
            duration=phrase.get("durationMilliseconds", phrase.get("duration")),
        )
        for phrase in entries(root, "recognizedPhrases") or entries(root, "phrases")
    ]


def _is_rev(root: object) -> bool:
    return not first_keys(at(root, "monologues")).isdisjoint({"elements", "spans"})


def _rev(root: object) -> Iterator[Speech]:
    for monologue in entries(root, "monologues"):
        pieces = entries(monologue, "elements") or entries(monologue, "spans")
        words = [
            Speech(
                piece.get("value"),
                piece.get("ts", piece.get("timestamp")),
                piece.get("end_ts", piece.get("endTs", piece.get("end_timestamp"))),
                monologue.get("speaker_name", monologue.get("speaker")),
            )
            for piece in pieces
        ]
        yield joined(words) if words else Speech(None)


def _is_json3(root: object) -> bool:
    return "tStartMs" in first_keys(at(root, "events"))


def _json3(root: object) -> Iterator[Speech]:
    """Events with no words only move the window, or scroll it."""
    for event in entries(root, "events"):
        pieces = (scalar_text(piece.get("utf8")) or "" for piece in entries(event, "segs"))
        if text := " ".join("".join(pieces).split()):
            yield Speech(text, event.get("tStartMs"), duration=event.get("dDurationMs"))


SHAPES = {
    "segments": JsonShape(_is_own, _own, "ms"),
    "deepgram": JsonShape(_is_deepgram, _deepgram),
    "aws": JsonShape(is_aws, aws_speech),
    "google": JsonShape(_is_google, _google),
    "azure": JsonShape(_is_azure, _azure, "ms"),
    "rev": JsonShape(_is_rev, _rev),
    "json3": JsonShape(_is_json3, _json3, "ms"),
    "whisper-cpp": JsonShape(_is_whisper_cpp, _whisper_cpp, "ms"),
    "openai": JsonShape(_is_text_alone, lambda root: [Speech(at(root, "text"))]),
}
"""By dialect, in the order in which they are tried."""
