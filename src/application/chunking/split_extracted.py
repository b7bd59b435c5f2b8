"""Use case: cut text that the caller extracted, with the caller's own headings and pages."""

from attrs import frozen

from ...domain.cutting.documents.material import pack_document
from ...domain.cutting.documents.rules import DocumentRules
from ...domain.model.budget import Limit, TokenBudget
from ...domain.model.chunk import Chunk
from ...domain.model.document import Document
from ..ports import Tokenizers, TokenizerSpec
from ..ports.measures import packing_measure
from .plan import logged

# A character of four bytes that no vocabulary has a token for, so none costs more.
_COSTLIEST_CHARACTER = "\U0010fffd"


@frozen
class SplitExtracted:
    """It takes rules as they are given, with no profile."""

    tokenizers: Tokenizers

    def least_size(self, tokenizer: TokenizerSpec) -> int:
        """The smallest budget under which any text can be cut."""
        return packing_measure(tokenizer, self.tokenizers).count(_COSTLIEST_CHARACTER)

    def __call__(
        self,
        document: Document,
        size: int,
        tokenizer: TokenizerSpec,
        rules: DocumentRules,
        *,
        previews: bool,
    ) -> list[Chunk]:
        """The chunks of `document`, of at most `size` tokens."""
        budget = TokenBudget(Limit(packing_measure(tokenizer, self.tokenizers), size))
        chunks = logged(pack_document(document, budget, rules), previews=previews)
        return [packed.chunk for packed in chunks]
