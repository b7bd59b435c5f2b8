"""The four tools. An agent reads their docstrings on every call, so those are short."""

from attrs import frozen

from ...application.collection import Request
from ...application.settings.measures import is_bundled
from ...domain.errors import ArgumentError
from ...domain.passages.model import Excerpts
from ...domain.passages.places import parse_place
from ...domain.wording import counted
from ..container import Container

# Of each result, these tokens are kept for warnings, and a few more for the message around it.
_NOTE_TOKENS = 250
_SPARE_TOKENS = 50


@frozen
class Tools:
    """A thin front on the use cases. No result passes `most_tokens`."""

    container: Container
    most_tokens: int
    cache: bool

    def outline(
        self,
        path: str = ".",
        max_tokens: int = 2000,
        tokenizer: str = "claude",
        cursor: str | None = None,
    ) -> str:
        """Step 1. Shows a folder's files, a document's sections or a meeting's speakers, and
        what each part costs to read. Then use search."""
        request = self._request(max_tokens, tokenizer)
        return self._shown(self.container.outline()(path, request, cursor), "It holds nothing.")

    def search(
        self,
        query: str,
        paths: str | list[str] = ".",
        max_tokens: int = 2000,
        tokenizer: str = "claude",
        start: str | int | None = None,
        end: str | int | None = None,
        speaker: str | None = None,
        pages: str | int | None = None,
    ) -> str:
        """Step 2, after outline. Gives the passages of files or folders that best answer a
        question, with citations. "A quoted phrase" must match. For one fact, 600 max_tokens will
        do. For more around a passage, use read."""
        place, request = (
            parse_place(start, end, speaker, pages),
            self._request(max_tokens, tokenizer),
        )
        found = self.container.search()(
            [query], [paths] if isinstance(paths, str) else paths, place, request
        )
        return self._shown(found, "Nothing matches. Try other words, or fewer filters.")

    def read(
        self,
        path: str,
        max_tokens: int = 9000,
        tokenizer: str = "claude",
        start: str | int | None = None,
        end: str | int | None = None,
        speaker: str | None = None,
        pages: str | int | None = None,
        section: str | None = None,
        lines: str | int | None = None,
        cursor: str | None = None,
    ) -> str:
        """Step 3. Gives the part of a file that outline or search cited: start and end as
        "1:02:03", pages or lines as "3-7", a section's title, a speaker. If it ends with a
        cursor, repeat the call with that to go on."""
        place = parse_place(start, end, speaker, pages, section, lines)
        found = self.container.read()(path, place, self._request(max_tokens, tokenizer), cursor)
        return self._shown(found, "Nothing is said or written there.")

    def count(
        self, path: str | None = None, text: str | None = None, tokenizer: str = "claude"
    ) -> str:
        """Counts the tokens in a file, in each file of a folder, or in a text."""
        counter, unit = self.container.count(), f"{_bundled(tokenizer)} token"
        if path is None and text is not None:
            return counted(counter(text, tokenizer), unit)
        if path is None or text is not None:
            raise ArgumentError("give either path or text.")
        counts = self.container.count_files()(path, tokenizer)
        total = sum(number for number in counts.values() if isinstance(number, int))
        lines = [f"{name}: {number}" for name, number in counts.items()]
        head = f"{counted(total, unit)} in {counted(len(counts), 'file')}"
        return self._cut("\n".join([head, *lines]), self.most_tokens - _SPARE_TOKENS)

    def shortened(self, message: str) -> str:
        """A warning or an error, which may repeat an argument of any length."""
        return self._cut(message, _NOTE_TOKENS)

    def _cut(self, text: str, tokens: int) -> str:
        kept = self.container.fit_prompt().truncate(text, tokens, "claude")
        return text if kept == text else f"{kept}\n[truncated]"

    def _request(self, max_tokens: int, tokenizer: str) -> Request:
        return Request(
            max_tokens=max_tokens,
            tokenizer=_bundled(tokenizer),
            cache=self.cache,
            claude_ceiling=self.most_tokens - _NOTE_TOKENS - _SPARE_TOKENS,
        )

    def _shown(self, excerpts: Excerpts, if_empty: str) -> str:
        notes = self.shortened("\n".join(f"warning: {warning}" for warning in excerpts.warnings))
        return "\n\n".join(filter(None, [excerpts.text or if_empty, notes]))


def _bundled(tokenizer: str) -> str:
    if not is_bundled(tokenizer):
        raise ArgumentError(
            "this server uses no tokenizer from the network or from a file. "
            "Name claude, cl100k_base, o200k_base or a model."
        )
    return tokenizer
