"""Asking the index about a query: how its words are spelled there, and which files to read."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache

from ...domain.base.text.folding import plain
from ...domain.search.query import Query, Term
from ...domain.search.shortlist import Evidence, Holders, file_scores, recency
from ...domain.search.spelling import nearest, pieces_of
from ...domain.search.stretches import STRETCH_BITS, WORDS_IN_ONE_STRETCH, Field
from ..ports.search_index import Forms, IndexedFile, SearchIndex

# Ranking takes time for each stretch that matches, so the commonest terms are left out.
_MOST_STRETCHES_RANKED = 40_000
_MANY_STRETCHES = 2_000
_COMMON_SHARE = 0.25
# A file counts as matching if it scores this much of the best.
_LEAST_SHARE_OF_BEST = 0.6


class Lookup:
    """What an index says of one query."""

    def __init__(self, index: SearchIndex, files: Mapping[str, IndexedFile], query: Query) -> None:
        self._index = index
        self._files = files
        self.absent: dict[str, list[str]] = {}
        """Each word that occurs nowhere, with the spellings that are looked for in its place."""
        respelled = cache(self._respelled_if_absent)
        quoted = {term.word for phrase in query.phrases for term in phrase}
        self.query = query._replace(
            wordings=[[respelled(t, t.word in quoted) for t in terms] for terms in query.wordings],
            phrases=[[self._as_indexed(term) for term in phrase] for phrase in query.phrases],
        )
        """The query, with only those forms of each term that occur."""
        self.evidence = self._gather_evidence()
        self._scores = file_scores(self.query, self.evidence)

    def recency(self, paths: Collection[str]) -> dict[int, float]:
        """Return a factor for each file's scores, by its number, if newer files are preferred."""
        if not self.query.prefers_newer:
            return {}
        dates = {self._files[path].number: self._files[path].date for path in paths}
        return recency(dates, {n: score for n, score in self._scores.items() if n in dates})

    def with_phrases(self, paths: Iterable[str]) -> list[str]:
        """Return those of `paths` that may hold every quoted phrase."""
        for phrase in self.query.phrases:
            numbers = self._files_with(*(term.forms for term in phrase[:WORDS_IN_ONE_STRETCH]))
            paths = [path for path in paths if self._files[path].number in numbers]
        return list(paths)

    def with_any(self, terms: Iterable[Term]) -> list[str]:
        """Return the paths of the files whose text has one of `terms`."""
        numbers = self._files_with([f for term in terms for f in self._as_indexed(term).forms])
        return [path for path, file in self._files.items() if file.number in numbers]

    def ranked(self, paths: Collection[str], recency: Mapping[int, float]) -> Iterator[str]:
        """Yield those of `paths` that may match, the best first."""
        left = {self._files[path].number: path for path in paths}
        scored = [
            (-score * recency.get(number, 1), left.pop(number))
            for number, score in self._scores.items()
            if number in left
        ]
        yield from (path for _, path in sorted(scored))
        holders = self.evidence.holders
        unranked = [form for term in holders if not holders[term].is_ranked for form in term.forms]
        if unranked:
            yield from sorted(left.pop(n) for n in self._files_with(unranked) if n in left)
        if self.query.phrases:
            yield from sorted(left.values())

    def matching_well(self, paths: Collection[str]) -> list[str]:
        """Return those of `paths` that score nearly as well as the best of them."""
        scores = {path: self._scores.get(self._files[path].number, 0) for path in paths}
        least = _LEAST_SHARE_OF_BEST * max(scores.values(), default=0)
        return [path for path, score in scores.items() if score >= least > 0]

    def naming(self, path: str) -> list[Term]:
        """Return the query's terms that are in a file's path, title or date."""
        number = self._files[path].number
        return [term for term, holders in self.evidence.holders.items() if number in holders.files]

    def _as_indexed(self, term: Term) -> Term:
        """Return `term` with the forms that occur, among them those that differ in accents."""
        spelled = self._index.terms_spelled(plain(term.word)) if term.word else []
        forms = dict.fromkeys([*term.forms, *spelled])
        return term._replace(forms=tuple(form for form in forms if self._index.holds([form])))

    def _respelled_if_absent(self, term: Term, is_quoted: bool) -> Term:
        indexed = self._as_indexed(term)
        if indexed.forms or not term.is_telling:
            return indexed
        word = plain(term.word).replace("-", "")
        known = [] if is_quoted else self._index.spellings_with(pieces_of(word))
        near = nearest(word, term.forms[0], known)
        self.absent[term.word] = list(near.values())
        return term._replace(forms=tuple(near))

    def _gather_evidence(self) -> Evidence:
        """Find each term's stretches, from the rarest term on, while they are few enough."""
        index, holders, taken = self._index, {}, 0
        sizes = {file.number: file.stretches for file in self._files.values()}
        total = sum(sizes.values()) or 1
        most = max(_MANY_STRETCHES, _COMMON_SHARE * total)
        counts = {term: index.count(term.forms) for term in self.query.terms}
        for term, count in sorted(counts.items(), key=lambda item: item[1]):
            is_ranked = taken == 0 or (count <= most and taken + count <= _MOST_STRETCHES_RANKED)
            if term.weight == 1:
                taken += count
            named = {stretch >> STRETCH_BITS for stretch in index.stretches(Field.FILE, term.forms)}
            stretches = index.stretches(Field.TEXT, term.forms) if is_ranked else []
            holders[term] = Holders(count, stretches, {n for n in named if sizes.get(n)})
        return Evidence(holders, sizes, total)

    def _files_with(self, *wanted: Forms) -> set[int]:
        return {stretch >> STRETCH_BITS for stretch in self._index.stretches(Field.TEXT, *wanted)}
