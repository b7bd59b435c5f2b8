"""The JSON of Amazon Transcribe, which lists words, speakers and channels apart."""

from collections.abc import Iterable, Iterator

from ....domain.reading.speech.records.utterances import Speech, joined, sentences
from ....domain.reading.speech.records.values import RawRecord, number, scalar_text
from .json_values import at, entries, first_keys


def is_aws(root: object) -> bool:
    results = at(root, "results")
    return isinstance(at(results, "transcripts"), list) or (
        "alternatives" in first_keys(at(results, "items"))
    )


def aws_speech(root: object) -> Iterable[Speech]:
    results = at(root, "results")
    return (
        [_speech(entry.get("transcript"), entry) for entry in entries(results, "audio_segments")]
        or [
            said._replace(speaker=said.speaker or channel.get("channel_label"), channel=index)
            for index, channel in enumerate(entries(results, "channel_labels", "channels"))
            for said in sentences(_words(entries(channel, "items")))
        ]
        or list(_turns(results))
        or [Speech(entry.get("transcript")) for entry in entries(results, "transcripts")]
    )


def _turns(results: object) -> Iterator[Speech]:
    """Words, grouped as the list of speakers' turns has them or, with no list, by sentence."""
    turns = entries(results, "speaker_labels", "segments")
    turn_at = {
        number(item.get("start_time")): turn
        for turn in turns
        for item in [turn, *entries(turn, "items")]
    }
    words = _words(entries(results, "items"))
    if not turns:
        yield from sentences(words)
        return
    current: RawRecord = {}
    runs: list[list[Speech]] = []
    for word in words:
        turn = turn_at.get(number(word.start), current)
        if not runs or turn is not current:
            runs.append([])
        runs[-1].append(word._replace(speaker=turn.get("speaker_label", word.speaker)))
        current = turn
    yield from map(joined, runs)


def _words(items: Iterable[RawRecord]) -> list[Speech]:
    """Punctuation is an item of its own, with no time. It joins the word before it."""
    words: list[Speech] = []
    for item in items:
        content = scalar_text(at(item, "alternatives", 0, "content")) or ""
        if words and item.get("type") == "punctuation":
            words[-1] = words[-1]._replace(text=f"{words[-1].text}{content}")
        else:
            words.append(_speech(content, item))
    return words


def _speech(text: object, entry: RawRecord) -> Speech:
    channel = entry.get("channel_label")
    speaker = entry.get("speaker_label") or channel
    return Speech(text, entry.get("start_time"), entry.get("end_time"), speaker, channel)
