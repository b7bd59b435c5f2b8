"""A document's title, author and date, from the properties that its file states."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date

from attrs import evolve

from .....domain.model.document import Document

# The names of Dublin Core, OpenDocument, OLE and HTML's `meta`, the most telling first.
_TITLES = ("title", "og:title", "dc.title", "citation_title")
_AUTHORS = ("initial-creator", "creator", "author", "dc.creator", "citation_author")
_DATES = (
    *("created", "creation-date", "article:published_time", "date", "dc.date"),
    *("dcterms.created", "dcterms.date", "citation_publication_date", "citation_date"),
)
_DAY = re.compile(r"\s*(\d{4})[-/](\d\d)[-/](\d\d)")
# Programs write the first day of their calendar for "no date": in the year 1, 101 or 1601.
_NO_DATE_YEARS = (1, 101, 1601)


def described(document: Document, properties: Mapping[str, str]) -> Document:
    """`document` with what `properties` say of it."""

    def first(names: tuple[str, ...]) -> str | None:
        return next(filter(None, (" ".join(properties.get(n, "").split()) for n in names)), None)

    day = next(filter(None, (_day(properties.get(name, "")) for name in _DATES)), None)
    return evolve(document, title=first(_TITLES), author=first(_AUTHORS), date=day)


def _day(text: str) -> str | None:
    if (found := _DAY.match(text)) and int(found[1]) not in _NO_DATE_YEARS:
        with suppress(ValueError):
            return date(*map(int, found.groups())).isoformat()
    return None
