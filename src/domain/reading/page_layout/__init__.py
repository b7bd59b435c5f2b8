"""From words placed on pages to paragraphs, headings and tables. `reading.py` takes the steps:

1. `pages`: words are gathered into runs on one baseline. What is seen and is no text, such as a
   check box, is added, and what is not seen is taken off. A grid is a table, or else panels.
2. `margins`: line numbers and furniture (running heads, page numbers) are taken off, and counted.
3. `flow` finds the regions: panels, columns and cards. Inside each, `tables` are found where they
   beat prose, and the other runs are joined into lines, and the lines into paragraphs.
4. `headings` are found by bookmarks, by their numbers or by their type.
5. `flow.interruptions` finishes each paragraph before the notes that are printed in its way.
6. `as_parts` joins the lines, and hands the parts to the writer that every format shares.

Lengths are points. A name that ends in `_EMS` is a multiple of the size of the type.
`thresholds.py` holds those that are tuned together.
"""
