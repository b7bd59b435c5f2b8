"""The JSON that each speech-to-text tool writes."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from .json_values import MILLISECONDS, SECONDS, Entry, at, entries, scalar_text, time_ms
from .lines import ends_sentence

_OWN_FIELDS = frozenset({"id", "start_ms", "end_ms", "speaker", "text", "raw_text"})
_LONG_PAUSE_MS = 1500
_ENTRIES_TO_JUDGE = 5


class Speech(NamedTuple):
    """An utterance or a word, with its values as the file has them."""

    text: object
    start: object = None
    end: object = None
    speaker: object = None
    raw_text: object = None


class Shape(NamedTuple):
    matches: Callable[[object], bool]
    speech: Callable[[object], Iterable[Speech]]
    unit: int


def _segments(root: object) -> object:
    """Segments stand in a bare list or under `segments`."""
    return root if isinstance(root, list) else at(root, "segments")


def _first_keys(segments: object) -> set[str]:
    """The keys of the first few entries, since any one of them may lack some."""
    first = segments[:_ENTRIES_TO_JUDGE] if isinstance(segments, list) else []
    return {key for entry in first if isinstance(entry, dict) for key in entry}


def _is_own(root: object) -> bool:
    keys = _first_keys(_segments(root))
    return "text" in keys and ("start_ms" in keys or keys <= _OWN_FIELDS)


def _own(root: object) -> Iterator[Speech]:
    for entry in entries(_segments(root)):
        yield Speech(*map(entry.get, ("text", "start_ms", "end_ms", "speaker", "raw_text")))


def _is_whisper(root: object) -> bool:
    return _segments(root) == [] or {"start", "text"} <= _first_keys(_segments(root))


def _is_whisperx(root: object) -> bool:
    return _is_whisper(root) and (
        at(root, "word_segments") is not None
        or any("speaker" in entry for entry in entries(_segments(root)))
    )


def _whisper(root: object) -> Iterable[Speech]:
    return _plain(entries(_segments(root)), "text") or [Speech(at(root, "text"))]


def _is_whisper_cpp(root: object) -> bool:
    segments = at(root, "transcription")
    return segments == [] or not _first_keys(segments).isdisjoint({"offsets", "timestamps"})


def _whisper_cpp(root: object) -> Iterator[Speech]:
    for entry in entries(root, "transcription"):
        times = entry.get("offsets") or entry.get("timestamps")
        yield Speech(entry.get("text"), at(times, "from"), at(times, "to"), entry.get("speaker"))


def _is_assemblyai(root: object) -> bool:
    if isinstance(root, list):  # The utterances alone. Whisper has no `confidence` at this level.
        return "confidence" in _first_keys(root) and _counts_milliseconds(root)
    if not isinstance(root, dict) or "segments" in root:
        return False
    if timed := root.get("utterances") or root.get("words"):
        return _counts_milliseconds(timed)
    return "text" in root and not root.keys().isdisjoint({"audio_duration", "audio_url"})


def _counts_milliseconds(timed: object) -> bool:
    """Other services use the same keys for seconds, which have fractions."""
    return {"start", "text"} <= _first_keys(timed) and not any(
        isinstance(entry.get(key), float) for entry in entries(timed) for key in ("start", "end")
    )


def _assemblyai(root: object) -> Iterable[Speech]:
    return (
        _plain(entries(root if isinstance(root, list) else at(root, "utterances")), "text")
        or list(_sentences(_plain(entries(root, "words"), "text"), MILLISECONDS))
        or [Speech(at(root, "text"))]
    )


def _is_deepgram(root: object) -> bool:
    return isinstance(at(root, "results", "channels", 0, "alternatives"), list) or (
        "transcript" in _first_keys(at(root, "results", "utterances"))
    )


def _deepgram(root: object) -> Iterator[Speech]:
    if utterances := entries(root, "results", "utterances"):
        yield from _plain(utterances, "transcript")
        return
    for channel in entries(root, "results", "channels"):
        best = at(channel, "alternatives", 0)
        words = entries(best, "words")
        spelling = "punctuated_word" if "punctuated_word" in _first_keys(words) else "word"
        if words:
            yield from _sentences(_plain(words, spelling), SECONDS)
        else:
            yield Speech(at(best, "transcript"))


def _is_aws(root: object) -> bool:
    results = at(root, "results")
    return isinstance(at(results, "transcripts"), list) or (
        "alternatives" in _first_keys(at(results, "items"))
    )


def _aws(root: object) -> Iterable[Speech]:
    results = at(root, "results")
    return (
        [
            Speech(entry.get("transcript"), *_aws_times(entry), _aws_speaker(entry))
            for entry in entries(results, "audio_segments")
        ]
        or list(_aws_turns(results))
        or [Speech(entry.get("transcript")) for entry in entries(results, "transcripts")]
    )


def _aws_turns(results: object) -> Iterator[Speech]:
    """Words, grouped as the list of speakers' turns has them or, with no list, by sentence."""
    turns = entries(results, "speaker_labels", "segments")
    turn_at = {
        time_ms(item.get("start_time"), SECONDS): turn
        for turn in turns
        for item in [turn, *entries(turn, "items")]
    }
    words = _aws_words(entries(results, "items"))
    if not turns:
        yield from _sentences(words, SECONDS)
        return
    current: Entry = {}
    runs: list[list[Speech]] = []
    for word in words:
        turn = turn_at.get(time_ms(word.start, SECONDS), current)
        if not runs or turn is not current:
            runs.append([])
        runs[-1].append(word._replace(speaker=turn.get("speaker_label", word.speaker)))
        current = turn
    yield from map(_joined, runs)


def _aws_words(items: Iterable[Entry]) -> list[Speech]:
    """Punctuation is an item of its own, with no time. It joins the word before it."""
    words: list[Speech] = []
    for item in items:
        content = scalar_text(at(item, "alternatives", 0, "content")) or ""
        if words and item.get("type") == "punctuation":
            words[-1] = words[-1]._replace(text=f"{words[-1].text}{content}")
        else:
            words.append(Speech(content, *_aws_times(item), _aws_speaker(item)))
    return words


def _aws_times(entry: Entry) -> tuple[object, object]:
    return entry.get("start_time"), entry.get("end_time")


def _aws_speaker(entry: Entry) -> object:
    return entry.get("speaker_label") or entry.get("channel_label")


def _plain(found: Iterable[Entry], text_key: str) -> list[Speech]:
    return [Speech(*map(entry.get, (text_key, "start", "end", "speaker"))) for entry in found]


def _sentences(words: Iterable[Speech], unit: int) -> Iterator[Speech]:
    """Words joined up to a sentence end, a change of speaker or a long pause."""
    run: list[Speech] = []
    for word in words:
        if run and _is_break(run[-1], word, unit):
            yield _joined(run)
            run = []
        run.append(word)
    if run:
        yield _joined(run)


def _is_break(before: Speech, after: Speech, unit: int) -> bool:
    end_ms, start_ms = time_ms(before.end, unit), time_ms(after.start, unit)
    pauses = end_ms is not None and start_ms is not None and start_ms - end_ms > _LONG_PAUSE_MS
    return pauses or before.speaker != after.speaker or ends_sentence(str(before.text))


def _joined(words: list[Speech]) -> Speech:
    text = " ".join(filter(None, (scalar_text(word.text) for word in words)))
    return Speech(text, words[0].start, words[-1].end, words[0].speaker)


SHAPES = {
    "segments": Shape(_is_own, _own, MILLISECONDS),
    "deepgram": Shape(_is_deepgram, _deepgram, SECONDS),
    "aws": Shape(_is_aws, _aws, SECONDS),
    "whisper-cpp": Shape(_is_whisper_cpp, _whisper_cpp, MILLISECONDS),
    "assemblyai": Shape(_is_assemblyai, _assemblyai, MILLISECONDS),
    "whisperx": Shape(_is_whisperx, _whisper, SECONDS),
    "whisper": Shape(_is_whisper, _whisper, SECONDS),
}
"""By dialect, in the order in which they are tried."""
