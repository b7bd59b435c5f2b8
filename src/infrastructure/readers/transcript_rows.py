"""The transcript rows of the table of formats."""

from typing import Literal

from .format import Format, lazy

Family = Literal["cues", "ass", "ttml", "turns", "columns", "json"]
"""Formats that one reader reads."""

_ROWS: tuple[tuple[str, Family, str, str], ...] = (
    ("vtt", "cues", ".vtt .webvtt", "WebVTT captions"),
    ("srt", "cues", ".srt", "SubRip captions"),
    ("sbv", "cues", ".sbv", "YouTube captions"),
    ("ass", "ass", ".ass .ssa", "ASS and SSA subtitles"),
    ("ttml", "ttml", ".ttml .dfxp", "TTML and YouTube's XML captions"),
    ("plain", "turns", "", "Turns in text, Markdown, HTML or Word"),
    ("zoom-chat", "turns", "", "Zoom's saved chat"),
    ("tsv", "columns", ".tsv", "Speech in columns, with tabs"),
    ("csv", "columns", ".csv", "Speech in columns, with commas or semicolons"),
    ("json", "json", ".json", "Speech in JSON of any shape"),
    ("jsonl", "json", ".jsonl", "Speech in JSON Lines"),
    ("segments", "json", "", "chunkfit's own segments"),
    ("assemblyai", "json", "", "AssemblyAI's JSON"),
    ("aws", "json", "", "Amazon Transcribe's JSON"),
    ("azure", "json", "", "Azure Speech's JSON"),
    ("deepgram", "json", "", "Deepgram's JSON"),
    ("elevenlabs", "json", "", "ElevenLabs' JSON"),
    ("google", "json", "", "Google Speech-to-Text's JSON"),
    ("json3", "json", ".json3", "YouTube's JSON captions"),
    ("openai", "json", "", "OpenAI's plain and words-only replies"),
    ("podcast", "json", "", "Podcasting 2.0 JSON"),
    ("rev", "json", "", "Rev's JSON"),
    ("whisper", "json", "", "Whisper's JSON"),
    ("whisper-cpp", "json", "", "whisper.cpp's JSON"),
    ("whisperx", "json", "", "WhisperX's JSON"),
)

TRANSCRIPT_FORMATS = tuple(
    Format(name, "transcript", suffixes, summary, lazy("transcripts", "read_as", name))
    for name, _, suffixes, summary in _ROWS
)

FAMILIES = {key: family for name, family, suffixes, _ in _ROWS for key in (name, *suffixes.split())}
"""By a format's name, and by each of its suffixes."""
