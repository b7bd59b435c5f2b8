"""What a file says, whatever its format, and the check that none of it was lost.

1. A reader turns its file into `parts`: paragraphs, code and tables. `inline` makes a paragraph of
   styled pieces, and `grid` lays a table's merged cells out.
2. Meanwhile it tells a `ledger` what it leaves out, and what it is unsure of.
3. `writer` makes one Markdown text of the parts, with the offset of each heading and block.
4. `conservation` holds the result against the file's own text. No reader calls it: it runs on
   whatever any reader returns.
"""
