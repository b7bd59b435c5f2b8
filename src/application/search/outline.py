"""Use case: say what is in a file or a folder, and what each part costs to read."""

from ...domain.search.folders import FolderOutline
from ...domain.search.model import Excerpts
from ...domain.search.outlining import fit_outline, source_outline, tokens_to_read
from ..ports import Adapters
from .collection import Collection, Request, Sources


def outline_source(
    adapters: Adapters, location: str, request: Request, cursor: str | None = None
) -> Excerpts:
    """The outline of what is at `location`, from `cursor` on."""

    def fitted(sources: Sources) -> Excerpts:
        count = sources.budget.target.measure.count
        if sources.is_one_file:
            shown = list(map(sources.printer, sources.files))
            depths = source_outline(shown[0], count)
        else:
            shown = []
            depths = FolderOutline(
                sources.summaries(),
                lambda path: sources.names(path)[1],
                lambda path: tokens_to_read(sources.printer(path), count),
            ).depths(request.max_tokens)
        return sources.with_warnings(fit_outline(depths, sources.budget, cursor), shown)

    return Collection.of(adapters).use([location], request, fitted)
