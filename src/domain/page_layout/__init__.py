"""From words placed on pages to paragraphs, headings and tables. `reading.py` takes the steps:

1. `pages`: words are gathered into runs on one baseline, and what is not seen is taken off.
2. `margins`: line numbers, running heads and page numbers are taken off, and counted.
3. `tables` are found, by their rules or by alignment.
4. `flow`: the rest is put in reading order, column by column, and its lines into paragraphs.
5. `headings` are found by bookmarks, by their numbers or by their type.
6. `as_parts` joins the lines, and hands the parts to the writer that every format shares.

Lengths are points. A name that ends in `_EMS` is a multiple of the size of the type.
"""
