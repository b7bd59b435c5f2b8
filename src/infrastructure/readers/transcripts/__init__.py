"""Readers for captions, turn-style text and speech-to-text output."""

from .formats import find_transcript, read_as
from .options import check_options

__all__ = ["check_options", "find_transcript", "read_as"]
