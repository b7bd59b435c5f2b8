"""The four tools. An agent reads their docstrings on every call, so those are short."""

from attrs import evolve, frozen

from ...application.inputs.each_file import Watch
from ...application.inputs.listing import patterns
from ...application.ports import Adapters
from ...application.ports.measures import content_measure, is_bundled
from ...application.ports.read_options import ReadOptions
from ...application.prompts.count import count_each_file
from ...application.search.outline import outline_source
from ...application.search.read import read_source
from ...application.search.request import Request
from ...application.search.search import Question, search_sources
from ...domain.base.errors import ArgumentError
from ...domain.base.wording import counted
from ...domain.prompts.truncation import truncate
from ...domain.search.dates import parse_period
from ...domain.search.model import Excerpts
from ...domain.search.places import parse_place
from ...domain.search.query import wordings_of

# Of each result, these tokens are kept for warnings, and a few more for the message around it.
_NOTE_TOKENS = 250
_SPARE_TOKENS = 50

Several = str | list[str] | None
Time = str | float | None


@frozen
class Tools:
    """A thin front on the use cases. No result passes `most_tokens`."""

    adapters: Adapters
    watch: Watch
    most_tokens: int
    cache: bool

    def outline(
        self,
        path: str = ".",
        max_tokens: int = 2000,
        cursor: str | None = None,
        exclude: Several = None,
        tokenizer: str = "claude",
        ocr: bool = False,
        format: str | None = None,
        encoding: str | None = None,
    ) -> str:
        """Step 1 for a folder, a long file or an office file (docx, xlsx, pptx). Shows its files,
        sections or speakers, and what each part costs to read."""
        request = self._request(max_tokens, tokenizer, ocr, format, encoding)
        found = outline_source(
            self.adapters, path, evolve(request, exclude=patterns(exclude)), cursor
        )
        return self._shown(found, "It holds nothing.")

    def search(
        self,
        query: str,
        also: Several = None,
        path: Several = None,
        max_tokens: int = 2000,
        since: str | int | None = None,
        until: str | int | None = None,
        speaker: str | None = None,
        start: Time = None,
        end: Time = None,
        pages: str | int | None = None,
        exclude: Several = None,
        include: Several = None,
        per_file: int | None = None,
        paths: Several = None,
        tokenizer: str = "claude",
        ocr: bool = False,
        format: str | None = None,
        encoding: str | None = None,
    ) -> str:
        """Step 2. Gives the passages of files or folders (transcripts, PDF, office files, any
        text) that best answer a question, with citations. It matches words, not meanings: ALWAYS
        put two more wordings in `also`, in the words that the text itself would use. Names and
        months in the query select files and speakers; so do since and until ("2025-03").
        "A quoted phrase" must match. For one fact, 600 max_tokens will do. To list the files that
        say something, give per_file 1. include and exclude take patterns such as "*.pdf"."""
        request = self._request(max_tokens, tokenizer, ocr, format, encoding)
        request = evolve(
            request, exclude=patterns(exclude), include=patterns(include), failures_named=0
        )
        place = parse_place(_as_text(start), _as_text(end), speaker, pages)
        wordings = wordings_of(query, _listed(also))
        question = Question(wordings, place, parse_period(since, until), per_file)
        locations = [*_listed(path), *_listed(paths)] or ["."]
        found = search_sources(self.adapters, question, locations, request)
        return self._shown(found, "Nothing matches. Try other words, or fewer filters.")

    def read(
        self,
        path: str,
        place: str | None = None,
        max_tokens: int = 9000,
        section: str | None = None,
        speaker: str | None = None,
        start: Time = None,
        end: Time = None,
        pages: str | int | None = None,
        lines: str | int | None = None,
        cursor: str | None = None,
        tokenizer: str = "claude",
        ocr: bool = False,
        format: str | None = None,
        encoding: str | None = None,
    ) -> str:
        """Step 3. Gives a file's text, also of Word, Excel, PowerPoint, EPUB and PDF. `place` is
        a citation's: "pages 3-4", "turns 5-6", "lines 10-80" or "00:15:00-00:20:00". start and end
        are "1:02:03" or seconds. If it ends with a cursor, repeat the call with that."""
        where = parse_place(_as_text(start), _as_text(end), speaker, pages, section, lines, place)
        request = self._request(max_tokens, tokenizer, ocr, format, encoding)
        found = read_source(self.adapters, path, where, request, cursor)
        return self._shown(found, "Nothing is said or written there.")

    def count(
        self,
        path: str | None = None,
        text: str | None = None,
        exclude: Several = None,
        tokenizer: str = "claude",
        ocr: bool = False,
        format: str | None = None,
        encoding: str | None = None,
    ) -> str:
        """Counts the tokens in a file, in each file of a folder, or in a text."""
        unit = f"{_bundled(tokenizer)} token"
        if path is None and text is not None:
            return counted(self.adapters.tokenizers(tokenizer).count(text), unit)
        if path is None or text is not None:
            raise ArgumentError("give either path or text.")
        options = ReadOptions(ocr=ocr, format=format, encoding=encoding)
        counts = count_each_file(
            self.adapters, path, tokenizer, options, patterns(exclude), self.watch
        )
        total = sum(number for number in counts.values() if isinstance(number, int))
        lines = [f"{name}: {number}" for name, number in counts.items()]
        head = f"{counted(total, unit)} in {counted(len(counts), 'file')}"
        return self._cut("\n".join([head, *lines]), self.most_tokens - _SPARE_TOKENS)

    def shortened(self, message: str) -> str:
        """A warning or an error, which may repeat an argument of any length."""
        return self._cut(message, _NOTE_TOKENS)

    def _cut(self, text: str, tokens: int) -> str:
        kept = truncate(text, tokens, content_measure("claude", self.adapters.tokenizers))
        return text if kept == text else f"{kept}\n[truncated]"

    def _request(
        self, max_tokens: int, tokenizer: str, ocr: bool, format: str | None, encoding: str | None
    ) -> Request:
        return Request(
            max_tokens=max_tokens,
            tokenizer=_bundled(tokenizer),
            options=ReadOptions(ocr=ocr, format=format, encoding=encoding),
            cache=self.cache,
            watch=self.watch,
            claude_ceiling=self.most_tokens - _NOTE_TOKENS - _SPARE_TOKENS,
        )

    def _shown(self, excerpts: Excerpts, if_empty: str) -> str:
        notes = self.shortened("\n".join(f"warning: {warning}" for warning in excerpts.warnings))
        return "\n\n".join(filter(None, [excerpts.text or if_empty, notes]))


def _as_text(time: Time) -> str | None:
    """Return a time as text, so that a number means seconds, as it does in a string."""
    return time if time is None or isinstance(time, str) else f"{time:.3f}"


def _listed(given: Several) -> list[str]:
    return [given] if isinstance(given, str) else list(filter(None, given or ()))


def _bundled(tokenizer: str) -> str:
    if not is_bundled(tokenizer):
        raise ArgumentError(
            "this server uses no tokenizer from the network or from a file. "
            "Name claude, cl100k_base, o200k_base or a model."
        )
    return tokenizer
