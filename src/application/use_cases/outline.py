"""Use case: say what is in a file or a folder, and what each part costs to read."""

from attrs import frozen

from ...domain.passages.model import Excerpts
from ...domain.passages.outlining import fit_outline, folder_outline, source_outline
from ..collection import Collection, Request, Sources


@frozen
class Outline:
    """It shows less depth to fit its budget."""

    collection: Collection

    def __call__(self, location: str, request: Request, cursor: str | None = None) -> Excerpts:
        """The outline of what is at `location`, from `cursor` on."""

        def outline(sources: Sources) -> Excerpts:
            if sources.is_one_file:
                shown = [sources.printer(path) for path in sources.listing.files]
                depths = source_outline(shown[0], sources.budget.target.measure.count)
            else:
                shown, summaries = [], sources.shelf.summaries()
                depths = folder_outline({sources.names(p)[1]: s for p, s in summaries.items()})
            return sources.with_warnings(fit_outline(depths, sources.budget, cursor), shown)

        return self.collection.use([location], request, outline)
