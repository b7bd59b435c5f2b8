"""The `Shelf` port, in one SQLite database."""

import json
import sqlite3
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from itertools import accumulate

from ...domain.passages.model import SourceText, Summary
from ...domain.passages.query import Query, Term
from .records import packed, rows_of, unpacked

# A row's id holds its file's id above these bits.
_ROW_BITS = 24
_TABLES = (
    "TABLE files (id INTEGER PRIMARY KEY, path TEXT UNIQUE, version, language, failure)",
    "TABLE summaries (id INTEGER PRIMARY KEY, summary TEXT)",
    "TABLE sources (id INTEGER PRIMARY KEY, data BLOB)",
    "VIRTUAL TABLE stretches USING fts5(terms, content='', tokenize='ascii')",
    "VIRTUAL TABLE vocabulary USING fts5vocab(stretches, row)",
)
# Ranking takes time for each row that matches, so terms that are nearly everywhere are left out.
_MOST_ROWS_RANKED = 5_000
_SECONDS_BETWEEN_COMMITS = 1
_MOST_TERMS_COMPARED = 30_000


def create_tables(database: sqlite3.Connection) -> None:
    """Make a new database a shelf."""
    for table in _TABLES:
        database.execute(f"CREATE {table}")


class SqliteShelf:
    """Writes go in batches, each in one short transaction, so that other processes get a turn."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._pending: list[tuple[str, str, SourceText | str | None]] = []
        self._committed = time.monotonic()
        self._scope = "1"
        self.has_grown = False

    def versions(self) -> Mapping[str, str]:
        """The version that each file had when it was read."""
        return dict(self._database.execute("SELECT path, version FROM files"))

    def put(self, path: str, version: str, source: SourceText | str) -> None:
        """Keep a source, or why it could not be read."""
        self._pending.append((path, version, source))
        if time.monotonic() - self._committed > _SECONDS_BETWEEN_COMMITS:
            self._commit()

    def remove(self, paths: Iterable[str]) -> None:
        """Forget files that are gone."""
        self._pending += ((path, "", None) for path in paths)

    def restrict(self, paths: Collection[str] | None) -> None:
        """Answer for only these files, as they are now, whatever another process writes."""
        self._commit()
        self._database.execute("BEGIN")
        if paths is not None:
            ids = self._database.execute("SELECT id, path FROM files")
            self._scope = f"id IN ({','.join(str(n) for n, path in ids if path in paths)})"

    def failures(self) -> list[str]:
        """Why files could not be read."""
        return [row[0] for row in self._files("failure", "failure NOT NULL", "ORDER BY +path")]

    def summaries(self) -> dict[str, Summary]:
        """Of the files that could be read."""
        rows = self._database.execute(
            f"SELECT path, summary FROM files JOIN summaries USING (id) WHERE {self._scope}"
        )
        return {path: Summary(*json.loads(summary)) for path, summary in sorted(rows)}

    def languages(self) -> set[str]:
        """Those that the sources are in."""
        return {row[0] for row in self._files("DISTINCT language", "language NOT NULL")}

    def load(self, path: str) -> SourceText:
        """One source."""
        statement = "SELECT data FROM sources JOIN files USING (id) WHERE path = ?"
        if row := self._database.execute(statement, (path,)).fetchone():
            return unpacked(row[0])
        raise sqlite3.DatabaseError("a source is missing")

    def ranked(self, query: Query, *, is_filtered: bool) -> Iterator[str]:
        """First by the rarer terms. The rest are tried only if the caller asks for more."""
        if query.phrases:
            # Other phrases may stand elsewhere in the file, so the caller checks those.
            searches = [" AND ".join(_any_of([term]) for term in query.phrases[0])]
        else:
            rows = {term: count for term in query.terms if (count := self._rows_with(term))}
            terms = sorted(rows, key=rows.__getitem__)
            totals = accumulate(map(rows.__getitem__, terms))
            rare = len(terms) if is_filtered else sum(n <= _MOST_ROWS_RANKED for n in totals)
            searches = [_any_of(some) for some in (terms[: rare or 1], terms[rare or 1 :]) if some]
        seen = set()
        for match in searches:
            for path in self._paths(match, "ORDER BY rank"):
                if path not in seen:
                    seen.add(path)
                    yield path

    def holder_of(self, term: Term) -> str | None:
        """The path of a source that holds `term`."""
        return next(self._paths(_any_of([term])), None)

    def terms_like(self, stem: str) -> list[str]:
        """In a large vocabulary, only among those with the same first letter."""
        statement = "SELECT term FROM vocabulary WHERE term >= ? AND term < ? LIMIT ?"
        for low, high in (("", "\U0010ffff"), (stem[0], stem[0] + "\U0010ffff")):
            terms = [
                row[0]
                for row in self._database.execute(statement, (low, high, _MOST_TERMS_COMPARED))
            ]
            if len(terms) < _MOST_TERMS_COMPARED:
                break
        return get_close_matches(stem, terms, n=10, cutoff=0.75)

    def _files(self, columns: str, condition: str, order: str = "") -> sqlite3.Cursor:
        return self._database.execute(
            f"SELECT {columns} FROM files WHERE {condition} AND {self._scope} {order}"
        )

    def _paths(self, match: str, order: str = "") -> Iterator[str]:
        statement = (
            f"SELECT rowid >> {_ROW_BITS} AS id FROM stretches(?) WHERE {self._scope} {order}"
        )
        seen = set()
        for (number,) in self._database.execute(statement, (match,)):
            if number not in seen:
                seen.add(number)
                yield from (
                    row[0]
                    for row in self._database.execute(
                        "SELECT path FROM files WHERE id = ?", (number,)
                    )
                )

    def _rows_with(self, term: Term) -> int:
        """As far as it matters: counting stops once the term is too common to rank by."""
        statement = "SELECT count(*) FROM (SELECT 1 FROM stretches(?) LIMIT ?)"
        return int(
            self._database.execute(statement, (_any_of([term]), 4 * _MOST_ROWS_RANKED)).fetchone()[
                0
            ]
        )

    def _commit(self) -> None:
        if self._pending:
            with self._database as database:
                database.execute("BEGIN IMMEDIATE")
                for path, version, source in self._pending:
                    self._delete(path)
                    if source is not None:
                        self._insert(path, version, source)
            self._pending, self.has_grown = [], True
        self._committed = time.monotonic()

    def _insert(self, path: str, version: str, source: SourceText | str) -> None:
        execute = self._database.execute
        facts = (None, source) if isinstance(source, str) else (source.summary.language, None)
        number = (
            execute(
                "INSERT INTO files VALUES (NULL, ?, ?, ?, ?)", (path, version, *facts)
            ).lastrowid
            or 0
        )
        if not isinstance(source, str):
            execute("INSERT INTO summaries VALUES (?, ?)", (number, json.dumps(source.summary)))
            execute("INSERT INTO sources VALUES (?, ?)", (number, packed(source)))
            rows = enumerate(rows_of(source), number << _ROW_BITS)
            self._database.executemany("INSERT INTO stretches (rowid, terms) VALUES (?, ?)", rows)

    def _delete(self, path: str) -> None:
        execute = self._database.execute
        for number, failure in execute(
            "SELECT id, failure FROM files WHERE path = ?", (path,)
        ).fetchall():
            if failure is None:  # The index stores no text, so it must be told what to take out.
                self._database.executemany(
                    "INSERT INTO stretches (stretches, rowid, terms) VALUES ('delete', ?, ?)",
                    enumerate(rows_of(self.load(path)), number << _ROW_BITS),
                )
            for table in ("files", "summaries", "sources"):
                execute(f"DELETE FROM {table} WHERE id = ?", (number,))


def _any_of(terms: Iterable[Term]) -> str:
    """In the engine's syntax. A form holds only letters, digits and spaces, so quotes are safe."""
    return "({})".format(" OR ".join(f'"{form}"' for term in terms for form in term.forms))
