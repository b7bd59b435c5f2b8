"""Limits on input. Past one, the refusal is quick."""

MAX_INPUT_BYTES = 512_000_000
MAX_PDF_PAGES = 20_000
