"""Use case: print the passages that answer a question best, within a budget."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from attrs import evolve, frozen

from ...domain.errors import ArgumentError
from ...domain.passages.choosing import Candidate, choose
from ...domain.passages.model import Excerpts
from ...domain.passages.places import Place, objection, spans_at, units_within
from ...domain.passages.printing import Printer
from ...domain.passages.query import Query, Term, parse_query
from ...domain.passages.ranking import Matches, find_matches, scores_of, spelled_in
from ..collection import Collection, Request, Sources

# The engine ranks the files. This many of them, or one for each so many tokens, are then scored.
_LEAST_SOURCES = 10
_TOKENS_PER_SOURCE = 200
_WORDS_NAMED = 5
_SPELLINGS = 3


@frozen
class Search:
    """Cuts once the question is known."""

    collection: Collection

    def __call__(
        self, question: str, locations: Sequence[str], place: Place, request: Request
    ) -> Excerpts:
        """The best passages at `place` in the files at `locations`. No match gives no text."""
        parse_query(question, (), self.collection.stem)  # It is refused before any file is read.
        return self.collection.use(locations, request, partial(self._search, question, place))

    def _search(self, question: str, place: Place, sources: Sources) -> Excerpts:
        query = parse_query(question, sources.shelf.languages(), self.collection.stem)
        budget = sources.budget.target.maximum or 0
        most = max(_LEAST_SOURCES, budget // _TOKENS_PER_SOURCE)
        found = list(islice(self._matches(query, place, sources), most))
        excerpts = Excerpts("", 0)
        if found:
            scores = scores_of([matches for _, matches in found], query, budget)
            candidates = [Candidate(*pair, own) for pair, own in zip(found, scores, strict=True)]
            excerpts = choose(candidates, sources.budget)
        absent = (t for t in query.terms if t.word and sources.shelf.holder_of(t) is None)
        notes = [self._note_on(term, sources) for term in islice(absent, _WORDS_NAMED)]
        cited = {passage.source for passage in excerpts.passages}
        shown = [printer for printer, _ in found if printer.location in cited]
        return sources.with_warnings(evolve(excerpts, warnings=notes), shown)

    def _matches(
        self, query: Query, place: Place, sources: Sources
    ) -> Iterator[tuple[Printer, Matches]]:
        objections = _objections(place, sources) if place != Place() else {}
        for path in sources.shelf.ranked(query, is_filtered=bool(objections)):
            if objections.get(path):
                continue
            printer = sources.printer(path)
            units = units_within(printer.source, spans_at(place, printer.source, printer.label))
            if matches := find_matches(printer.source, units, query, self.collection.stem):
                yield printer, matches

    def _note_on(self, term: Term, sources: Sources) -> str:
        shelf, near = sources.shelf, list[str]()
        for stem in shelf.terms_like(term.forms[0]):
            if len(near) < _SPELLINGS and (path := shelf.holder_of(Term((stem,)))):
                near.append(spelled_in(shelf.load(path), stem, self.collection.stem))
        advice = f" Near spellings that do: {', '.join(near)}." if near else ""
        return f'"{term.word}" occurs nowhere.{advice}'


def _objections(place: Place, sources: Sources) -> dict[str, str | None]:
    """Why each source has no such place. It is an error only if none has."""
    objections = {path: objection(place, s) for path, s in sources.shelf.summaries().items()}
    if objections and all(objections.values()):
        path, cause = next(iter(objections.items()))
        opening = "" if sources.is_one_file else "no file has such a part. For one, "
        raise ArgumentError(f"{opening}{sources.names(path)[1]} {cause}")
    return objections
