"""Use case: say what is in a file or a folder, and what each part costs to read."""

from ...domain.search.folders import FolderOutline
from ...domain.search.model import Excerpts
from ...domain.search.outlining import fit_outline, source_outline, tokens_to_read
from ..ports import Adapters
from .request import Request
from .sources import Sources, print_from


def outline_source(
    adapters: Adapters, location: str, request: Request, cursor: str | None = None
) -> Excerpts:
    """Return the outline of what is at `location`, from `cursor` on."""

    def fitted(sources: Sources) -> Excerpts:
        count = sources.budget.target.measure.count

        def tokens_of(path: str) -> int:
            printer = sources.printer(path)
            return tokens_to_read(printer, count) if printer else 0

        shown = [sources.only_printer()] if sources.is_one_file else []
        if shown:
            depths = source_outline(shown[0], count)
        else:
            folder = FolderOutline(sources.summaries(sources.files), sources.names.label, tokens_of)
            depths = folder.depths(request.max_tokens)
        return sources.with_warnings(fit_outline(depths, sources.budget, cursor), shown)

    return print_from(adapters, [location], request, fitted)
