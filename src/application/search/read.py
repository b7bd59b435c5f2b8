"""Use case: print a part of a file within a budget."""

from ...domain.base.errors import InputError
from ...domain.search.model import Excerpts
from ...domain.search.places import Place, parse_place, spans_at, split_citation
from ...domain.search.reading import read_spans
from ..ports import Adapters
from .request import Request
from .sources import Sources, print_from


def read_source(
    adapters: Adapters, location: str, place: Place, request: Request, cursor: str | None = None
) -> Excerpts:
    """Return the text at `place` in the file at `location`, from `cursor` on."""
    file, cited = split_citation(location)
    if cited and place == Place() and adapters.storage.input(location).entry() is None:
        location, place = file, parse_place(place=cited)
    if adapters.storage.input(location).is_folder():
        raise InputError(
            f"{location} is a folder. Name a file in it: outline lists them.", "missing"
        )

    def fitted(sources: Sources) -> Excerpts:
        printer = sources.only_printer()
        spans = spans_at(place, printer.source, printer.label)
        return sources.with_warnings(read_spans(printer, spans, sources.budget, cursor), [printer])

    return print_from(adapters, [location], request, fitted)
