"""The `Shelf` port, in one SQLite database."""

import json
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from ...application.ports.search_index import Filed, Forms, StoredSource
from ...domain.search.dates import date_of_file
from ...domain.search.model import SourceText, Summary
from ...domain.search.stretches import STRETCH_BITS, Field, Stretch, file_terms
from ...domain.search.terms import Lexicon
from .records import stretches, unpacked
from .stemming import stem

_FIELDS = ", ".join(Stretch._fields)
_TABLES = (
    "TABLE files (id INTEGER PRIMARY KEY, address TEXT UNIQUE, version, failure, language, date,"
    " stretches)",
    "TABLE sources (id INTEGER PRIMARY KEY, summary, file_terms, data)",
    f"VIRTUAL TABLE stretches USING fts5({_FIELDS}, content='', columnsize=0,"
    " tokenize=\"ascii tokenchars '+#'\")",
    "TABLE spellings (spelling TEXT PRIMARY KEY, files INTEGER) WITHOUT ROWID",
    # It has a row while the index still holds words that were taken out of it.
    "TABLE erasures (due)",
)
_SECONDS_BETWEEN_COMMITS = 1
_LAST = "\U0010ffff"


def create_tables(database: sqlite3.Connection) -> None:
    """Make a new database a shelf."""
    for table in _TABLES:
        database.execute(f"CREATE {table}")


class SqliteShelf:
    """Writes go in batches, each in one short transaction, so that other callers get a turn."""

    def __init__(self, database: sqlite3.Connection, root: str) -> None:
        self._database = database
        self._root = root
        self._pending: list[tuple[str, str, StoredSource | str | None]] = []
        self._committed = time.monotonic()
        self._seen: tuple[object, Mapping[str, Filed]] = (None, {})
        self.has_grown = False

    def files(self, under: str = "") -> Mapping[str, Filed]:
        """They are listed again only if someone has written since."""
        database, start = self._database, self._root + under
        state = under, database.total_changes, database.execute("PRAGMA data_version").fetchone()
        if state != self._seen[0]:
            address = "address" if under else "+address"  # For many rows, a scan beats the index.
            rows = database.execute(
                "SELECT address, id, version, failure, language, date, stretches FROM files"
                f" WHERE {address} >= ? AND {address} < ?",
                (start, start + _LAST),
            )
            skip, filed = len(self._root), partial(tuple.__new__, Filed)  # Faster than `_make`.
            self._seen = state, {row[0][skip:]: filed(row[1:]) for row in rows}
        return self._seen[1]

    def put(self, path: str, version: str, source: StoredSource | str) -> None:
        """Keep a source, or why it could not be read."""
        self._pending.append((path, version, source))
        if time.monotonic() - self._committed > _SECONDS_BETWEEN_COMMITS:
            self._commit()

    def remove(self, paths: Iterable[str]) -> None:
        """Forget files."""
        self._pending += ((path, "", None) for path in paths)

    def settle(self) -> None:
        """The index only marks words as deleted, until it is merged into one piece."""
        self._commit()
        if self._database.execute("SELECT 1 FROM erasures").fetchall():
            with self._database as database:
                database.execute("BEGIN IMMEDIATE")
                database.execute("INSERT INTO stretches (stretches) VALUES ('optimize')")
                database.execute("DELETE FROM erasures")
        self._database.execute("BEGIN")
        self._database.execute("SELECT 1 FROM erasures").fetchall()  # A read takes the lock.

    def summaries(self) -> dict[str, Summary]:
        """Of the files that could be read."""
        rows = self._database.execute("SELECT address, summary FROM files JOIN sources USING (id)")
        return {
            address[len(self._root) :]: Summary(*json.loads(summary))
            for address, summary in sorted(rows)
        }

    def load(self, path: str) -> SourceText:
        """One source."""
        return self._stored(path)[0]

    def holds(self, forms: Forms) -> bool:
        """Whether any field of any source does."""
        return bool(self._column("SELECT 1 FROM stretches(?) LIMIT 1", _any_of(forms)))

    def count(self, forms: Forms) -> int:
        """How many stretches have one of `forms` in their text."""
        match = f"{Field.TEXT}: {_any_of(forms)}"
        return int(self._column("SELECT count(*) FROM stretches(?)", match)[0])

    def stretches(self, field: Field, *wanted: Forms) -> list[int]:
        """The stretches that have one form of each of `wanted` in that field."""
        match = f"{field}: ({' AND '.join(map(_any_of, wanted))})"
        (numbers,) = self._column("SELECT group_concat(rowid) FROM stretches(?)", match)
        return list(map(int, numbers.split(","))) if numbers else []

    def terms_spelled(self, word: str) -> list[str]:
        """The terms of the words that are `word` once their accents are gone."""
        statement = "SELECT spelling FROM spellings WHERE spelling > ? AND spelling < ?"
        return [line.partition(" ")[2] for line in self._column(statement, f"{word} ", f"{word}!")]

    def spellings_with(self, pieces: Sequence[str]) -> list[tuple[str, str]]:
        """The words that have one of `pieces` in them, each with its term."""
        condition = " OR ".join(["instr(spelling, ?)"] * len(pieces)) or "0"
        lines = self._column(f"SELECT spelling FROM spellings WHERE {condition}", *pieces)
        return [line.partition(" ")[::2] for line in lines]

    def _column(self, statement: str, *values: str) -> list[str]:
        return [row[0] for row in self._database.execute(statement, values)]

    def _stored(self, path: str) -> tuple[SourceText, str]:
        statement = "SELECT data, file_terms FROM sources JOIN files USING (id) WHERE address = ?"
        for data, terms in self._database.execute(statement, (self._root + path,)).fetchall():
            return unpacked(data), terms
        raise sqlite3.DatabaseError("a source is missing")

    def _commit(self) -> None:
        if self._pending:
            spellings: Counter[str] = Counter()
            with self._database as database:
                database.execute("BEGIN IMMEDIATE")
                for path, version, source in self._pending:
                    self._delete(path, source, spellings)
                    if source is not None:
                        self._insert(path, version, source, spellings)
                database.executemany(
                    "INSERT INTO spellings VALUES (?, ?)"
                    " ON CONFLICT (spelling) DO UPDATE SET files = files + excluded.files",
                    sorted(item for item in spellings.items() if item[1]),
                )
                database.executemany(
                    "DELETE FROM spellings WHERE spelling = ? AND files <= 0",
                    ((spelling,) for spelling, change in spellings.items() if change < 0),
                )
            self._pending, self.has_grown = [], True
        self._committed = time.monotonic()

    def _insert(
        self, path: str, version: str, source: StoredSource | str, spellings: Counter[str]
    ) -> None:
        execute, address = self._database.execute, self._root + path
        statement = "INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?)"
        if isinstance(source, str):
            execute(statement, (address, version, source, "", None, 0))
            return
        summary = source.summary
        date = date_of_file(self._root, path, summary.date)
        terms = file_terms(path, summary.title, date, Lexicon(summary.language, stem))
        rows = _rows(terms, source.stretches)
        facts = address, version, None, summary.language, date, max(len(rows) - 1, 0)
        number = execute(statement, facts).lastrowid or 0
        stored = number, json.dumps(summary), terms, source.data
        execute("INSERT INTO sources VALUES (?, ?, ?, ?)", stored)
        self._database.executemany(
            f"INSERT INTO stretches (rowid, {_FIELDS}) VALUES (?, ?, ?, ?, ?)",
            ((n, *row) for n, row in enumerate(rows, number << STRETCH_BITS)),
        )
        spellings.update(source.spellings.splitlines())

    def _delete(
        self, path: str, successor: StoredSource | str | None, spellings: Counter[str]
    ) -> None:
        execute = self._database.execute
        statement = "SELECT id, failure FROM files WHERE address = ?"
        for number, failure in execute(statement, (self._root + path,)).fetchall():
            if failure is None:  # The index stores no text, so it must be told what to take out.
                source, terms = self._stored(path)
                rows = _rows(terms, stretches(source))
                self._database.executemany(
                    f"INSERT INTO stretches (stretches, rowid, {_FIELDS})"
                    " VALUES ('delete', ?, ?, ?, ?, ?)",
                    ((n, *row) for n, row in enumerate(rows, number << STRETCH_BITS)),
                )
                spellings.subtract(source.spellings.splitlines())
                if not (
                    isinstance(successor, StoredSource) and _holds_all(successor, source, rows[1:])
                ):
                    execute("INSERT INTO erasures VALUES (1)")
            for table in ("files", "sources"):
                execute(f"DELETE FROM {table} WHERE id = ?", (number,))


def _rows(terms_of_file: str, rest: Sequence[Stretch]) -> list[Stretch]:
    """The file's own names have the first row. A file with no text has none."""
    return [Stretch(file=terms_of_file), *rest] if rest else []


def _holds_all(new: StoredSource, old: SourceText, rows: Iterable[Stretch]) -> bool:
    """Whether a file has lost no word, as when it only grew."""
    before, after = (set(" ".join(map(" ".join, r)).split()) for r in (rows, new.stretches))
    return before <= after and old.summary.title == new.summary.title


def _any_of(forms: Forms) -> str:
    """In the engine's syntax. No form has a quote in it, so quoting is safe."""
    return "({})".format(" OR ".join(f'"{form}"' for form in forms) or '""')
