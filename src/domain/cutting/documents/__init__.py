"""A document, and how it offers itself to the packing policy."""
