"""Readers for captions, turn-style text and speech-to-text output."""

from .formats import FORMATS, SUFFIXES, find_transcript, parse_transcript, read_as

__all__ = ["FORMATS", "SUFFIXES", "find_transcript", "parse_transcript", "read_as"]
