"""A transcript, and how it offers itself to the packing policy."""
