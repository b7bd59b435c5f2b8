"""pypdfium2, which has no type annotations."""

import pypdfium2  # type: ignore[import-untyped]
import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

__all__ = ["pdfium", "pypdfium2"]
