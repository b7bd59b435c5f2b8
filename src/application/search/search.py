"""Use case: print the passages that answer a question best, within a budget."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from attrs import evolve, field, frozen

from ...domain.base.errors import ArgumentError
from ...domain.base.wording import counted
from ...domain.model.budget import Limit, TokenBudget, whole_number
from ...domain.search.choosing import OtherFiles, choose
from ...domain.search.dates import Period, date_of_file, is_whole_day
from ...domain.search.model import Excerpts
from ...domain.search.picking import Candidate
from ...domain.search.places import Place, objection
from ...domain.search.query import parse_query
from ...domain.search.ranking import scores_of
from ...domain.search.shortlist import is_weak
from ...domain.search.terms import Stem
from ..ports import Adapters
from .lookup import Lookup
from .request import Request
from .shortlisting import Shortlist, shortlist
from .sources import Sources, print_from

# The index ranks the files. This many of them, or one for each so many tokens, are then scored.
_LEAST_FILES = 10
_TOKENS_PER_FILE = 200
_TOKENS_PER_LISTED_PASSAGE = 40
_WORDS_NAMED = 5
_SPELLINGS_NAMED = 3
_WEAK_TOKENS = 400
_OPENING_SHARE = 0.4


@frozen
class Question:
    """What to look for, and where in the files."""

    wordings: Sequence[str]
    place: Place = field(factory=Place)
    period: Period = field(factory=Period)
    per_file: int | None = None
    """The most passages to take from one file."""


def search_sources(
    adapters: Adapters, question: Question, locations: Sequence[str], request: Request
) -> Excerpts:
    """Return the best passages in the files at `locations`. No match gives no text."""
    # A question that is refused is refused before any file is opened.
    parse_query(question.wordings, (), adapters.stem)
    if question.per_file is not None:
        whole_number(question.per_file, "per_file", 1)
    return print_from(adapters, locations, request, partial(_search, question, adapters.stem))


def _search(question: Question, stem: Stem, sources: Sources) -> Excerpts:
    files, place = sources.files, question.place
    languages = {file.language for file in files.values()}
    has_dates = len({file.date for file in files.values()}) > 1
    query = parse_query(question.wordings, languages, stem, has_dates=has_dates)
    lookup = Lookup(sources.index, files, query)
    name = parse_query([place.speaker], languages, stem).terms if place.speaker else []
    may_have_place = lookup.with_any(name) if name else list(files)
    paths, notes_on_period = _within(question.period, may_have_place, sources)
    paths = lookup.with_phrases(paths)
    recency = lookup.recency(paths)
    least = _files_to_score(question, sources.budget)
    found = shortlist(lookup.ranked(paths, recency), least, place, lookup, sources, stem)

    notes = [*islice(_notes_on_words(lookup), _WORDS_NAMED), *notes_on_period]
    if not found.matched:
        _require_place(place, may_have_place or list(islice(files, 1)), sources)
        return sources.with_warnings(Excerpts("", 0, warnings=notes + _passed_over(sources)), [])
    candidates = _scored(found, lookup, recency, sources)
    if query.phrases or not all(_are_weak(lookup)):
        others = _other_files(paths, found, place, lookup, sources)
        excerpts = choose(candidates, sources.budget, question.per_file, others=others)
    else:
        excerpts = _weak_match(candidates, lookup, sources.budget, question.per_file)
    cited = {passage.source for passage in excerpts.passages}
    shown = [c.printer for c in candidates if c.printer.location in cited]
    return sources.with_warnings(evolve(excerpts, warnings=notes), shown)


def _files_to_score(question: Question, budget: TokenBudget) -> int:
    tokens = _TOKENS_PER_FILE
    if question.per_file:
        tokens = min(tokens, question.per_file * _TOKENS_PER_LISTED_PASSAGE)
    return max(_LEAST_FILES, (budget.target.maximum or 0) // tokens)


def _scored(
    found: Shortlist, lookup: Lookup, recency: Mapping[int, float], sources: Sources
) -> list[Candidate]:
    files = [sources.files[path] for path in found.matched]
    unseen = lookup.evidence.total - sum(file.stretches for file in files)
    all_matches = [matches for _, matches in found.matched.values()]
    max_tokens = sources.budget.target.maximum or 0
    scores = scores_of(all_matches, lookup.query, lookup.evidence, unseen, max_tokens)
    candidates = []
    for file, (printer, matches), own in zip(files, found.matched.values(), scores, strict=True):
        factor = recency.get(file.number, min(recency.values(), default=1))
        candidates.append(Candidate(printer, matches, {u: s * factor for u, s in own.items()}))
    return candidates


def _are_weak(lookup: Lookup) -> Iterator[bool]:
    return (is_weak(wording, lookup.evidence, lookup.absent) for wording in lookup.query.wordings)


def _other_files(
    paths: Collection[str], found: Shortlist, place: Place, lookup: Lookup, sources: Sources
) -> OtherFiles:
    """Return the files that count as matching. With a quoted phrase, all that hold it do."""
    left = [path for path in paths if path not in found.unmatched]
    phrases = lookup.query.phrases
    matching = left if phrases else lookup.matching_well(left)
    is_sure = (place == Place() and not phrases) or all(p in found.matched for p in matching)
    return OtherFiles(set(map(sources.names.location, matching)), is_sure)


def _weak_match(
    candidates: Sequence[Candidate], lookup: Lookup, budget: TokenBudget, per_file: int | None
) -> Excerpts:
    """Print little, under a line that says why, where there is room for one."""
    missing = [f'"{word}"' for word, near in lookup.absent.items() if not near][:3]
    cause = "the question's words stand nowhere together"
    opening = f"[weak match: {'nothing has ' + ', '.join(missing) if missing else cause}]"
    measure, most = budget.target.measure, min(budget.target.maximum or 0, _WEAK_TOKENS)
    if measure.count(opening) > most * _OPENING_SHARE:
        opening = ""
    return choose(candidates, TokenBudget(Limit(measure, most), budget.ceilings), per_file, opening)


def _require_place(place: Place, paths: Sequence[str], sources: Sources) -> None:
    """Raise `ArgumentError` if none of the files at `paths` has such a place."""
    objections = []
    for path in paths if place != Place() else ():
        if summary := sources.readings.summary(path):
            if not (cause := objection(place, summary)):
                return
            objections.append(f"{sources.names.label(path)} {cause}")
    if objections:
        opening = "" if sources.is_one_file else "no file has such a part. For one, "
        raise ArgumentError(opening + objections[0])


def _within(period: Period, paths: list[str], sources: Sources) -> tuple[list[str], list[str]]:
    """Return the paths of the files of that period, and notes on the others."""
    if period == Period():
        return paths, []
    found = {path: date_of_file(sources.listing.root, path, None) for path in paths}
    # Where the path names no day, the date that the file states counts, and that takes its reader.
    read = sources.summaries([path for path in paths if not is_whole_day(found[path])])
    found |= {path: summary.date for path, summary in read.items()}
    dates = {path: date for path, date in found.items() if date}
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
        named = ", ".join(
            near if len(near) <= _SPELLINGS_NAMED else [*near[:_SPELLINGS_NAMED], "..."]
        )
        instead = f" Searched for {named} in its place." if near else ""
        yield f'"{word}" occurs nowhere.{instead}'


def _passed_over(sources: Sources) -> list[str]:
    reasons = Counter(sources.listing.skipped.values())
    if not reasons:
        return []
    noun = "file or folder" if reasons.total() == 1 else "files or folders"
    listed = "; ".join(f"{count:,} as {reason}" for reason, count in reasons.most_common())
    return [f"passed over {reasons.total():,} {noun}: {listed}."]
