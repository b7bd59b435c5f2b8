"""From bytes to a transcript or a document. `formats.py` is the table of formats."""
