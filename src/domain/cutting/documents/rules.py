"""How a document's structure bears on its chunks."""

from attrs import frozen


@frozen(kw_only=True)
class DocumentRules:
    """How documents are to be cut."""

    headings_split: bool = True
    """A heading always starts a chunk. Otherwise it is only a good place to cut."""
    tables_split: bool = True
    """A table is a chunk of its own."""
    tables_keep_heading: bool = True
    """Such a chunk includes the heading right above the table, and the scraps of text beside it."""
    keep_tables_whole: bool = False
    """A table may pass the target, though not a ceiling."""
    contextualize: bool = False
    overlap: int = 0
    least_fill: float = 0.0
    """The share of the budget that a chunk must fill before a better cut is preferred."""
    min_tokens: int = 0
    """A section with fewer tokens joins a neighbour."""
    prefix: str = ""
    """What every chunk's context starts with. It is never dropped to make room."""
    title: str = ""
    """What follows the prefix, before any headings. It is never dropped either."""
