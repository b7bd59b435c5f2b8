"""A small sample of every format, and shorthands for reading one."""

import json

from chunkfit.application.ports.read_options import ReadOptions
from chunkfit.domain.model.transcript import Transcript
from chunkfit.infrastructure.readers.formats import TRANSCRIPT_FORMATS
from chunkfit.infrastructure.readers.input_file import InputFile
from chunkfit.infrastructure.readers.reader import read_file

FORMATS = [row.name for row in TRANSCRIPT_FORMATS]
SUFFIXES = [suffix for row in TRANSCRIPT_FORMATS for suffix in row.suffixes.split()]

FIRST, SECOND, THIRD = "Is the café open?", "Only until noon, Zoë said.", "Then we go now."
TURNS = [
    (1000, 2500, "Inés Roca", FIRST),
    (3000, 4500, "Tom Ash", SECOND),
    (65000, 66000, "Inés Roca", THIRD),
]


def find(text, suffix, required=False, **options):
    """A transcript, or the doubts about a document. Nothing may be lost."""
    options = ReadOptions(raw_text=True, **options)
    if isinstance(text, bytes):
        file = InputFile(f"a{suffix}", text, options)
    else:
        file = InputFile.of_text(text, options, suffix)
    found = read_file(file, "transcript" if required else None)
    if isinstance(found, Transcript):
        assert [notice for notice in found.notices if notice.is_loss] == []
        return found
    return [notice for notice in found.notices if "read as a document" in notice.message]


def read(text, suffix=".vtt", required=False, **options):
    """A transcript, or `None` for a document. A transcript's suffix or format requires one."""
    found = find(text, suffix, required or suffix in SUFFIXES or "format" in options, **options)
    return None if isinstance(found, list) else found


def rows(transcript):
    return [(s.start_ms, s.end_ms, s.speaker, s.text) for s in transcript.segments]


def said(transcript):
    return [(segment.speaker, segment.text) for segment in transcript.segments]


def texts(transcript):
    return [segment.text for segment in transcript.segments]


def noticed_lines(transcript):
    return [notice.line for notice in transcript.notices]


def clock(ms, mark="."):
    return f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}{mark}{ms % 1000:03}"


def timed_vtt(*cues):
    blocks = (f"{clock(start)} --> {clock(end)}\n{payload}\n" for start, end, payload in cues)
    return "\n".join(["WEBVTT\n", *blocks])


def vtt(*payloads):
    """Cues of a second each, with no pause between them."""
    return timed_vtt(*((n * 1000, n * 1000 + 1000, text) for n, text in enumerate(payloads)))


def _each(template, separator="\n"):
    return separator.join(
        template.format(
            n=n,
            start=clock(start),
            end=clock(end),
            srt=f"{clock(start, ',')} --> {clock(end, ',')}",
            short=f"{start // 60_000}:{start // 1000 % 60:02}",
            start_ms=start,
            end_ms=end,
            name=name,
            text=text,
        )
        for n, (start, end, name, text) in enumerate(TURNS, 1)
    )


def _entries(start_key, end_key, speaker_key, text_key, time):
    return [
        {start_key: time(start), end_key: time(end), speaker_key: name, text_key: text}
        for start, end, name, text in TURNS
    ]


def _json(value):
    return json.dumps(value, ensure_ascii=False, indent=1)


_IN_SECONDS = _entries("start", "end", "speaker", "text", lambda ms: ms / 1000)
_AWS = _entries("start_time", "end_time", "speaker_label", "transcript", lambda ms: str(ms / 1000))
_DEEPGRAM = _entries("start", "end", "speaker", "transcript", lambda ms: ms / 1000)
_WHISPER_CPP = [
    {"offsets": {"from": start, "to": end}, "speaker": name, "text": f" {text}"}
    for start, end, name, text in TURNS
]
_GUID = "0a1b2c3d-1111-2222-3333-444455556666"

# By file name: the dialect and the text. All hold the speakers and the words of TURNS.
SAMPLES = {
    "voices.vtt": (
        "vtt",
        "WEBVTT\n\nNOTE by\nus\n\n" + _each("{start} --> {end}\n<v {name}>{text}</v>\n"),
    ),
    "zoom.vtt": ("vtt", "WEBVTT\n\n" + _each("{n}\n{start} --> {end}\n{name}: {text}\n")),
    "teams.vtt": (
        "vtt",
        "WEBVTT\n\n" + _each(_GUID + "/{n}-0\n{start} --> {end}\n<v {name}>{text}</v>\n"),
    ),
    "meet.vtt": ("vtt", "WEBVTT\n\n" + _each("{start} --> {end}\n({name})\n{text}\n")),
    "webex.vtt": ("vtt", "WEBVTT\n\n" + _each('{n} "{name}" (77)\n{start} --> {end}\n{text}\n')),
    "bare-teams.txt": ("vtt", _each("{start} --> {end}\n{name}\n{text}\n")),
    "brackets.srt": ("srt", _each("{n}\n{srt}\n[{name}] {text}\n")),
    "youtube.sbv": ("sbv", _each("{start},{end}\n>> {name}: {text}\n")),
    "teams.txt": (
        "plain",
        "Tom Ash started transcription\n\n" + _each("{name}   {short}\n{text}\n"),
    ),
    "otter.txt": (
        "plain",
        _each("{name}  {short}  \n{text}\n") + "\nTranscribed by https://otter.ai\n",
    ),
    "meet.txt": ("plain", _each("{start}\n\n{name}: {text}\n")),
    "typed.txt": ("plain", _each("{name}: {text}")),
    "bold.md": ("plain", _each("**{name}** ({short}): {text}\n")),
    "whisper.tsv": (
        "tsv",
        "start\tend\tspeaker\ttext\n" + _each("{start_ms}\t{end_ms}\t{name}\t{text}"),
    ),
    "own.json": ("segments", _json(_entries("start_ms", "end_ms", "speaker", "text", int))),
    "whisperx.json": ("whisperx", _json({"segments": _IN_SECONDS})),
    "whisper-cpp.json": ("whisper-cpp", _json({"transcription": _WHISPER_CPP})),
    "assemblyai.json": (
        "assemblyai",
        _json({"utterances": _entries("start", "end", "speaker", "text", int)}),
    ),
    "deepgram.json": ("deepgram", _json({"results": {"utterances": _DEEPGRAM}})),
    "aws.json": ("aws", _json({"results": {"transcripts": [], "audio_segments": _AWS}})),
}
