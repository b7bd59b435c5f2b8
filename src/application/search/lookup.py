"""Asking a shelf about a query: how its words are spelled there, and which files to score."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache

from ...domain.base.text.folding import plain
from ...domain.search.query import Query, Term
from ...domain.search.shortlist import Evidence, Holders, file_scores, recency
from ...domain.search.spelling import nearest, pieces_of
from ...domain.search.stretches import STRETCH_BITS, WORDS_IN_ONE_STRETCH, Field
from ..ports.search_index import Filed, Shelf

# Ranking takes time for each stretch that matches, so the commonest terms are left out.
_MOST_STRETCHES_RANKED = 40_000
_MANY_STRETCHES = 2_000
_COMMON_SHARE = 0.25


class Lookup:
    """One query on one shelf."""

    def __init__(self, shelf: Shelf, files: Mapping[str, Filed], query: Query) -> None:
        self._shelf = shelf
        self._files = files
        self.absent: dict[str, list[str]] = {}
        """Each word that occurs nowhere, with the spellings that are looked for in its place."""
        as_held = cache(self._as_held)
        phrases = [[self._exactly(term) for term in phrase] for phrase in query.phrases]
        quoted = {term.word for phrase in query.phrases for term in phrase}
        wordings = [[as_held(t, t.word in quoted) for t in wording] for wording in query.wordings]
        self.query = query._replace(wordings=wordings, phrases=phrases)
        """With only those forms of each term that occur."""
        self.evidence = self._evidence()
        self._scores = file_scores(self.query, self.evidence)

    def recency(self, paths: Collection[str]) -> dict[int, float]:
        """What each file's scores are multiplied by, by its number, if newer ones are preferred."""
        if not self.query.prefers_newer:
            return {}
        dates = {self._files[path].number: self._files[path].date for path in paths}
        return recency(dates, {n: score for n, score in self._scores.items() if n in dates})

    def ranked(self, paths: Collection[str], recency: Mapping[int, float]) -> Iterator[str]:
        """Those of `paths` that may match, the best first."""
        left = {self._files[path].number: path for path in paths}
        for phrase in self.query.phrases:
            rarest = self._files_with(*(term.forms for term in phrase[:WORDS_IN_ONE_STRETCH]))
            left = {number: left[number] for number in rarest if number in left}
        scored = [
            (-s * recency.get(n, 1), left.pop(n)) for n, s in self._scores.items() if n in left
        ]
        yield from (path for _, path in sorted(scored))
        holders = self.evidence.holders.items()
        if common := [
            form for term, h in holders if h.stretches > len(h.text) for form in term.forms
        ]:
            yield from sorted(left.pop(n) for n in self._files_with(common) if n in left)
        if self.query.phrases:
            yield from sorted(left.values())

    def naming(self, path: str) -> list[Term]:
        """The terms that are in a file's path, title or date."""
        number = self._files[path].number
        return [term for term, holders in self.evidence.holders.items() if number in holders.files]

    def _exactly(self, term: Term) -> Term:
        spelled = self._shelf.terms_spelled(plain(term.word)) if term.word else []
        forms = dict.fromkeys([*term.forms, *spelled])
        return term._replace(forms=tuple(form for form in forms if self._shelf.holds([form])))

    def _as_held(self, term: Term, is_quoted: bool) -> Term:
        held = self._exactly(term)
        if held.forms or not term.is_telling:
            return held
        word = plain(term.word).replace("-", "")
        known = self._shelf.spellings_with(pieces_of(word))
        near = nearest(word, term.forms[0], known) if not is_quoted else {}
        self.absent[term.word] = list(near.values())
        return term._replace(forms=tuple(near))

    def _evidence(self) -> Evidence:
        shelf, holders, ranked = self._shelf, {}, 0
        sizes = {filed.number: filed.stretches for filed in self._files.values()}
        total = sum(sizes.values()) or 1
        most = max(_MANY_STRETCHES, _COMMON_SHARE * total)
        counts = {term: shelf.count(term.forms) for term in self.query.terms}
        for term, count in sorted(counts.items(), key=lambda item: item[1]):
            is_ranked = not ranked or (count <= most and ranked + count <= _MOST_STRETCHES_RANKED)
            ranked += count if term.weight == 1 else 0
            files = shelf.stretches(Field.FILE, term.forms)
            holders[term] = Holders(
                count,
                shelf.stretches(Field.TEXT, term.forms) if is_ranked else (),
                shelf.stretches(Field.SPEAKER, term.forms),
                shelf.stretches(Field.HEADING, term.forms),
                {number for stretch in files if (number := stretch >> STRETCH_BITS) in sizes},
            )
        return Evidence(holders, sizes, total)

    def _files_with(self, *wanted: tuple[str, ...] | list[str]) -> set[int]:
        return {stretch >> STRETCH_BITS for stretch in self._shelf.stretches(Field.TEXT, *wanted)}
