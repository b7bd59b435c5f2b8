"""Which of a file's warnings concern one chunk's own text."""

import re
from bisect import bisect_right
from collections import defaultdict

from .chunk import Chunk, TranscriptChunk
from .document import Document
from .transcript import Transcript


class Concerns:
    """Finds the warnings of `content` that concern a chunk: by page, line or character.

    A warning that has no place in the text, such as one about an attachment, concerns none.
    """

    def __init__(self, content: Document | Transcript) -> None:
        self._notices = content.notices
        self._by_page: defaultdict[int, list[int]] = defaultdict(list)
        self._by_character = {}
        self._by_line: list[tuple[int, int]] = []
        has_lines = isinstance(content, Transcript) or not content.extracted
        for number, notice in enumerate(content.notices):
            for page in notice.pages:
                self._by_page[page].append(number)
            if notice.shown_by:
                self._by_character[number] = re.compile(notice.shown_by)
            elif notice.line and has_lines:
                self._by_line.append((notice.line, number))
        segments = content.segments if isinstance(content, Transcript) and self._by_line else ()
        self._segment_lines = sorted(segment.line for segment in segments if segment.line)

    def of(self, chunk: Chunk) -> tuple[str, ...]:
        """The warnings for `chunk`, in the file's order."""
        found = {number for page in chunk.page_numbers for number in self._by_page.get(page, ())}
        found.update(n for n, pattern in self._by_character.items() if pattern.search(chunk.text))
        found.update(number for line, number in self._by_line if self._holds(chunk, line))
        return tuple(str(self._notices[number]) for number in sorted(found))

    def _holds(self, chunk: Chunk, line: int) -> bool:
        if not isinstance(chunk, TranscriptChunk):
            return chunk.line_range[0] <= line <= chunk.line_range[1]
        above = bisect_right(self._segment_lines, line)
        return bool(above) and any(s.line == self._segment_lines[above - 1] for s in chunk.segments)
