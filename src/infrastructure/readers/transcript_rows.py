"""Rows of the table of formats."""

from .format import Format, lazy


def _speech(name: str, suffixes: str, summary: str) -> Format:
    return Format(name, "transcript", suffixes, summary, lazy("transcripts", "read_as", name))


TRANSCRIPT_FORMATS = (
    _speech("vtt", ".vtt .webvtt", "WebVTT captions"),
    _speech("srt", ".srt", "SubRip captions"),
    _speech("sbv", ".sbv", "YouTube captions"),
    _speech("plain", "", "Turns in text, Markdown or Word"),
    _speech("tsv", ".tsv", "Speech in columns"),
    _speech("json", ".json", "Speech-to-text JSON"),
    _speech("segments", "", "chunkfit's own segments"),
    _speech("deepgram", "", "Deepgram's JSON"),
    _speech("aws", "", "Amazon Transcribe's JSON"),
    _speech("whisper-cpp", "", "whisper.cpp's JSON"),
    _speech("assemblyai", "", "AssemblyAI's JSON"),
    _speech("whisperx", "", "WhisperX's JSON"),
    _speech("whisper", "", "Whisper's JSON"),
)
