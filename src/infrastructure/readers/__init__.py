"""Bytes to a document or a transcript. There is one way through, in `reader`:

1. The file's row is found in the table of `formats`, by `signatures`, suffix or first lines.
2. The row's `read` delivers the content. It knows only its format's syntax.
3. The row's `own_text` gives the file's text by the plainest way, and the content is checked
   against it. `own_text` may share the parse with `read` (`InputFile.once`), but none of its
   choices of what to keep.
4. If the document may be speech, turns are sought in it, and checked against it in turn.
"""
