"""The syntax of captions, columns, JSON and chats' exports. The domain finds the speech in them."""

from .formats import Doubts, find_transcript, read
from .options import check_options, renamed
from .own_text import own_text

__all__ = ["Doubts", "check_options", "find_transcript", "own_text", "read", "renamed"]
