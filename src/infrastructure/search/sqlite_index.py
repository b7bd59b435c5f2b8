"""The `SearchIndex` port, in one SQLite database."""

import json
import sqlite3
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from ...application.ports.search_index import Forms, IndexedFile, IndexEntry, PackedReading
from ...domain.search.dates import date_of_file
from ...domain.search.model import SourceText, Summary
from ...domain.search.stretches import STRETCH_BITS, Field, FileWords, file_terms, stretches_of
from ...domain.search.terms import Lexicon
from .records import unpacked_reading
from .stemming import stem

_WORDS = ", ".join(f"words.{name}" for name in FileWords._fields)
_TABLES = (
    "TABLE files (id INTEGER PRIMARY KEY, address TEXT UNIQUE, version, failure, language, date,"
    " stretches, checksum)",
    # The engine stores no text, so to take a file out it must be told the file's terms again.
    f"TABLE words (id INTEGER PRIMARY KEY, file_terms, {', '.join(FileWords._fields)})",
    "TABLE readings (id INTEGER PRIMARY KEY, failure, summary, data)",
    "VIRTUAL TABLE stretches USING fts5(text, file, content='', columnsize=0,"
    " tokenize=\"ascii tokenchars '+#'\")",
    "TABLE spellings (spelling TEXT PRIMARY KEY, files INTEGER) WITHOUT ROWID",
    # It has a row while the engine still holds words that were taken out of it.
    "TABLE erasures (due)",
)
_SECONDS_BETWEEN_WRITES = 1
_LAST_CHARACTER = "\U0010ffff"


def create_tables(database: sqlite3.Connection) -> None:
    """Make an empty database an index."""
    for table in _TABLES:
        database.execute(f"CREATE {table}")


class SqliteIndex:
    """An index that several processes can share.

    Changes are written in batches, each in one short transaction, so that others get a turn. A
    file keeps its number when it is replaced, so a reader needs no lock between its statements.
    """

    def __init__(self, database: sqlite3.Connection, root: str) -> None:
        self._database = database
        self._root = root
        self._pending: list[Callable[[], None]] = []
        self._spelling_changes: Counter[str] = Counter()
        self._last_written = time.monotonic()
        self._listed: tuple[object, Mapping[str, IndexedFile]] = (None, {})
        self.has_grown = False

    def files(self, under: str = "") -> Mapping[str, IndexedFile]:
        """Return the files under a path. They are listed again only if someone has written."""
        database, start = self._database, self._root + under
        state = under, database.total_changes, database.execute("PRAGMA data_version").fetchone()
        if state != self._listed[0]:
            address = "address" if under else "+address"  # For many rows, a scan beats the index.
            rows = database.execute(
                "SELECT address, id, version, failure, language, date, stretches, checksum"
                f" FROM files WHERE {address} >= ? AND {address} < ?",
                (start, start + _LAST_CHARACTER),
            )
            as_file = partial(tuple.__new__, IndexedFile)  # Faster than `_make`.
            self._listed = state, {row[0][len(self._root) :]: as_file(row[1:]) for row in rows}
        return self._listed[1]

    def put(self, path: str, version: str, entry: IndexEntry | str) -> None:
        """Add a file, in place of any other version of it."""
        self._write_soon(partial(self._replace, path, version, entry))

    def put_reading(self, path: str, version: str, reading: PackedReading | str) -> None:
        """Keep the reading of that version of a file."""
        self._write_soon(partial(self._insert_reading, path, version, reading))

    def remove(self, paths: Iterable[str]) -> None:
        """Forget files."""
        self._pending += (partial(self._delete, path, None) for path in paths)

    def commit(self) -> None:
        """Write what is pending, and erase deleted words, which the engine has only marked."""
        self._write_pending()
        if self._column("SELECT 1 FROM erasures"):
            with self._database as database:
                database.execute("BEGIN IMMEDIATE")
                database.execute("INSERT INTO stretches (stretches) VALUES ('optimize')")
                database.execute("DELETE FROM erasures")

    def entry(self, path: str) -> IndexEntry | None:
        """Return all that is stored of a file."""
        row = self._row(path, f"summary, data, {_WORDS}", "words USING (id) LEFT JOIN readings")
        if row is None:
            return None
        summary, data, *words = row
        reading = PackedReading(Summary(*json.loads(summary)), data) if summary else None
        return IndexEntry(FileWords(*words), reading)

    def unread(self, paths: Iterable[str]) -> list[str]:
        """Return those of `paths` that have no reading yet."""
        return [path for path in paths if self._row(path, "1", "readings") is None]

    def reading(self, path: str) -> SourceText | str | None:
        """Return a file's reading, why it failed, or `None` if it was not read yet."""
        failure, data = self._row(path, "readings.failure, data", "readings") or (None, None)
        return unpacked_reading(data) if data else failure

    def summary(self, path: str) -> Summary | None:
        """Return the summary of a file's reading, if it has one."""
        (summary,) = self._row(path, "summary", "readings") or (None,)
        return Summary(*json.loads(summary)) if summary else None

    def holds(self, forms: Forms) -> bool:
        """Whether any field of any file has one of `forms`."""
        return bool(self._column("SELECT 1 FROM stretches(?) LIMIT 1", _any_of(forms)))

    def count(self, forms: Forms) -> int:
        """Count the stretches that have one of `forms` in their text."""
        match = f"{Field.TEXT}: {_any_of(forms)}"
        return int(self._column("SELECT count(*) FROM stretches(?)", match)[0])

    def stretches(self, field: Field, *wanted: Forms) -> list[int]:
        """Return the stretches that have one form of each of `wanted` in that field."""
        match = f"{field}: ({' AND '.join(map(_any_of, wanted))})"
        (numbers,) = self._column("SELECT group_concat(rowid) FROM stretches(?)", match)
        return list(map(int, numbers.split(","))) if numbers else []

    def terms_spelled(self, word: str) -> list[str]:
        """Return the terms of the words that are `word` once their accents are gone."""
        statement = "SELECT spelling FROM spellings WHERE spelling > ? AND spelling < ?"
        return [line.partition(" ")[2] for line in self._column(statement, f"{word} ", f"{word}!")]

    def spellings_with(self, pieces: Sequence[str]) -> list[tuple[str, str]]:
        """Return the words that have one of `pieces` in them, each with its term."""
        condition = " OR ".join(["instr(spelling, ?)"] * len(pieces)) or "0"
        lines = self._column(f"SELECT spelling FROM spellings WHERE {condition}", *pieces)
        return [line.partition(" ")[::2] for line in lines]

    def _column(self, statement: str, *values: str) -> list[str]:
        return [row[0] for row in self._database.execute(statement, values)]

    def _row(self, path: str, columns: str, tables: str) -> tuple[Any, ...] | None:
        statement = f"SELECT {columns} FROM files JOIN {tables} USING (id) WHERE address = ?"
        return next(iter(self._database.execute(statement, (self._root + path,)).fetchall()), None)

    def _write_soon(self, change: Callable[[], None]) -> None:
        self._pending.append(change)
        if time.monotonic() - self._last_written > _SECONDS_BETWEEN_WRITES:
            self._write_pending()

    def _write_pending(self) -> None:
        if self._pending:
            with self._database as database:
                database.execute("BEGIN IMMEDIATE")
                for change in self._pending:
                    change()
                self._write_spellings()
            self._pending, self.has_grown = [], True
        self._last_written = time.monotonic()

    def _write_spellings(self) -> None:
        changes, self._spelling_changes = self._spelling_changes.items(), Counter()
        self._database.executemany(
            "INSERT INTO spellings VALUES (?, ?)"
            " ON CONFLICT (spelling) DO UPDATE SET files = files + excluded.files",
            sorted((spelling, change) for spelling, change in changes if change),
        )
        self._database.executemany(
            "DELETE FROM spellings WHERE spelling = ? AND files <= 0",
            ((spelling,) for spelling, change in changes if change < 0),
        )

    def _replace(self, path: str, version: str, entry: IndexEntry | str) -> None:
        execute, address = self._database.execute, self._root + path
        statement = "SELECT id, version FROM files WHERE address = ?"
        number, old_version = execute(statement, (address,)).fetchone() or (None, None)
        if version and version == old_version:  # Another process was first.
            return
        insert = "INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        if isinstance(entry, str):
            self._delete(path, None)
            execute(insert, (number, address, version, entry, "", None, 0, 0))
            return
        words = entry.words
        self._delete(path, words)
        date = date_of_file(self._root, path, words.date)
        names = file_terms(path, words.title, date, Lexicon(words.language, stem))
        stretches = list(stretches_of(words.terms))
        checksum = zlib.crc32(words.terms.encode())
        facts = number, address, version, None, words.language, date, len(stretches), checksum
        number = execute(insert, facts).lastrowid or 0
        execute("INSERT INTO words VALUES (?, ?, ?, ?, ?, ?, ?)", (number, names, *words))
        self._database.executemany(
            "INSERT INTO stretches (rowid, text, file) VALUES (?, ?, ?)",
            _rows(number, names, stretches),
        )
        self._spelling_changes.update(words.spellings.splitlines())
        if entry.reading:
            self._insert_reading(path, version, entry.reading)

    def _insert_reading(self, path: str, version: str, reading: PackedReading | str) -> None:
        values: tuple[object, ...] = (reading, None, None)
        if isinstance(reading, PackedReading):
            values = None, json.dumps(reading.summary), reading.data
        self._database.execute(
            "INSERT OR REPLACE INTO readings SELECT id, ?, ?, ? FROM files"
            " WHERE address = ? AND version = ?",
            (*values, self._root + path, version),
        )

    def _delete(self, path: str, successor: FileWords | None) -> None:
        execute = self._database.execute
        if row := self._row(path, f"id, file_terms, {_WORDS}", "words"):
            number, names, words = row[0], row[1], FileWords(*row[2:])
            self._database.executemany(
                "INSERT INTO stretches (stretches, rowid, text, file) VALUES ('delete', ?, ?, ?)",
                _rows(number, names, stretches_of(words.terms)),
            )
            self._spelling_changes.subtract(words.spellings.splitlines())
            if successor is None or _loses_words(words, successor):
                execute("INSERT INTO erasures VALUES (1)")
            execute("DELETE FROM words WHERE id = ?", (number,))
            execute("DELETE FROM readings WHERE id = ?", (number,))
        execute("DELETE FROM files WHERE address = ?", (self._root + path,))


def _rows(number: int, names: str, stretches: Iterable[str]) -> Iterable[tuple[int, str, str]]:
    """Return a file's rows for the engine: one for its names, and one for each stretch."""
    fields = [("", names), *((text, "") for text in stretches)]
    return ((rowid, *row) for rowid, row in enumerate(fields, number << STRETCH_BITS))


def _loses_words(old: FileWords, new: FileWords) -> bool:
    return old.title != new.title or not set(old.terms.split()) <= set(new.terms.split())


def _any_of(forms: Forms) -> str:
    """Return `forms` in the engine's syntax. No form has a quote in it, so quoting is safe."""
    return "({})".format(" OR ".join(f'"{form}"' for form in forms) or '""')
