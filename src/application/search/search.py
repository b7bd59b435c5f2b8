"""Use case: print the passages that answer a question best, within a budget."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from attrs import evolve, frozen

from ...domain.base.errors import ArgumentError
from ...domain.base.wording import counted
from ...domain.model.budget import Limit, TokenBudget
from ...domain.search.choosing import Candidate, choose
from ...domain.search.dates import Period
from ...domain.search.matching import Matches, find_matches
from ...domain.search.model import Excerpts
from ...domain.search.places import Place, objection, spans_at, units_within
from ...domain.search.printing import Printer
from ...domain.search.query import parse_query
from ...domain.search.ranking import scores_of
from ...domain.search.shortlist import is_weak
from ...domain.search.terms import Lexicon
from ..ports import Adapters
from .collection import Collection, Request, Sources
from .lookup import Lookup

# The index ranks the files. This many of them, or one for each so many tokens, are then scored.
_LEAST_SOURCES = 10
_TOKENS_PER_SOURCE = 200
# Short files take little time, so more are scored, until they have so many stretches in all.
_MOST_SOURCES = 24
_ENOUGH_STRETCHES = 260
_WORDS_NAMED = 5
_SPELLINGS_NAMED = 3
_WEAK_TOKENS = 400
_OPENING_SHARE = 0.4
_ANY_TIME = Period()


def search_sources(
    adapters: Adapters,
    wordings: Sequence[str],
    locations: Sequence[str],
    place: Place,
    request: Request,
    period: Period = _ANY_TIME,
) -> Excerpts:
    """Return the best passages at `place` in the files at `locations`."""
    return Search(Collection.of(adapters))(wordings, locations, place, request, period)


@frozen
class Search:
    """Cuts once the question is known."""

    collection: Collection

    def __call__(
        self,
        wordings: Sequence[str],
        locations: Sequence[str],
        place: Place,
        request: Request,
        period: Period = _ANY_TIME,
    ) -> Excerpts:
        """The best passages at `place` in the files at `locations`. No match gives no text."""
        parse_query(wordings, (), self.collection.stem)  # It is refused before any file is read.
        search = partial(self._search, wordings, place, period)
        return self.collection.use(locations, request, search)

    def _search(
        self, wordings: Sequence[str], place: Place, period: Period, sources: Sources
    ) -> Excerpts:
        files = sources.files
        languages = {filed.language for filed in files.values()}
        has_dates = len({filed.date for filed in files.values()}) > 1
        query = parse_query(wordings, languages, self.collection.stem, has_dates=has_dates)
        lookup = Lookup(sources.shelf, files, query)
        paths, notes = _within(period, _having(place, sources), sources)
        candidates = self._candidates(lookup, paths, place, sources)
        notes[:0] = islice(_notes_on_words(lookup), _WORDS_NAMED)
        if candidates:
            excerpts = _chosen(candidates, lookup, sources.budget)
        else:
            excerpts = Excerpts("", 0)
            notes += _passed_over(sources)
        cited = {passage.source for passage in excerpts.passages}
        shown = [c.printer for c in candidates if c.printer.location in cited]
        return sources.with_warnings(evolve(excerpts, warnings=notes), shown)

    def _candidates(
        self, lookup: Lookup, paths: Sequence[str], place: Place, sources: Sources
    ) -> list[Candidate]:
        budget = sources.budget.target.maximum or 0
        least = max(_LEAST_SOURCES, budget // _TOKENS_PER_SOURCE)
        recency = lookup.recency(paths)
        ranked = lookup.ranked(paths, recency)
        found, seen = {}, 0
        for path, pair in self._matches(ranked, lookup, place, sources):
            found[path], seen = pair, seen + sources.files[path].stretches
            if len(found) >= (least if seen >= _ENOUGH_STRETCHES else max(least, _MOST_SOURCES)):
                break
        if not found:
            return []
        unseen = lookup.evidence.total - seen
        scores = scores_of(
            [matches for _, matches in found.values()],
            lookup.query,
            lookup.evidence,
            unseen,
            budget,
        )
        candidates = []
        for (path, pair), own in zip(found.items(), scores, strict=True):
            factor = recency.get(sources.files[path].number, min(recency.values(), default=1))
            candidates.append(Candidate(*pair, {unit: s * factor for unit, s in own.items()}))
        return candidates

    def _matches(
        self, paths: Iterable[str], lookup: Lookup, place: Place, sources: Sources
    ) -> Iterator[tuple[str, tuple[Printer, Matches]]]:
        for path in paths:
            printer = sources.printer(path)
            source = printer.source
            units = units_within(source, spans_at(place, source, printer.label))
            lexicon = Lexicon(source.summary.language, self.collection.stem)
            if matches := find_matches(source, units, lookup.query, lookup.naming(path), lexicon):
                yield path, (printer, matches)


def _chosen(candidates: Sequence[Candidate], lookup: Lookup, budget: TokenBudget) -> Excerpts:
    """A weak match says so first, where there is room, and prints little."""
    query, absent = lookup.query, lookup.absent
    if query.phrases or not all(is_weak(w, lookup.evidence, absent) for w in query.wordings):
        return choose(candidates, budget)
    missing = ", ".join(f'"{word}"' for word in islice(filter(lambda w: not absent[w], absent), 3))
    cause = f"nothing has {missing}" if missing else "the question's words stand nowhere together"
    opening = f"[weak match: {cause}]"
    measure, most = budget.target.measure, min(budget.target.maximum or 0, _WEAK_TOKENS)
    has_room = measure.count(opening) <= most * _OPENING_SHARE
    return choose(
        candidates, TokenBudget(Limit(measure, most), budget.ceilings), opening * has_room
    )


def _having(place: Place, sources: Sources) -> list[str]:
    """The files that have such a place. It is an error only if none has."""
    if place == Place():
        return list(sources.files)
    objections = {path: objection(place, s) for path, s in sources.summaries().items()}
    if objections and all(objections.values()):
        path, cause = next(iter(objections.items()))
        opening = "" if sources.is_one_file else "no file has such a part. For one, "
        raise ArgumentError(f"{opening}{sources.names(path)[1]} {cause}")
    return [path for path, cause in objections.items() if not cause]


def _within(period: Period, paths: list[str], sources: Sources) -> tuple[list[str], list[str]]:
    """The files of that period, and notes on the others."""
    if period == _ANY_TIME:
        return paths, []
    dates = {path: date for path in paths if (date := sources.files[path].date)}
    within = [path for path, date in dates.items() if period.holds(date)]
    notes = []
    if undated := len(paths) - len(dates):
        notes.append(f"left out {counted(undated, 'file')} with no date in the path or metadata.")
    if dates and not within:
        first, last = min(dates.values()), max(dates.values())
        notes.append(f"no file is of that period. They date from {first} to {last}.")
    return within, notes


def _notes_on_words(lookup: Lookup) -> Iterator[str]:
    for word, near in lookup.absent.items():
        named = ", ".join(near[:_SPELLINGS_NAMED]) + ", ..." * (len(near) > _SPELLINGS_NAMED)
        yield f'"{word}" occurs nowhere.' + f" Searched for {named} in its place." * bool(near)


def _passed_over(sources: Sources) -> list[str]:
    reasons = Counter(sources.listing.skipped.values())
    if not reasons:
        return []
    noun = "file" if reasons.total() == 1 else "files"
    listed = "; ".join(f"{count:,} as {reason}" for reason, count in reasons.most_common())
    return [f"passed over {reasons.total():,} {noun} or folder{noun[4:]}: {listed}."]
