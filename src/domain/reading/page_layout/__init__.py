"""From words placed on pages to paragraphs, headings and tables. `reading.py` takes the steps:

1. `pages`: words that stand close together on one baseline are gathered into phrases. What is seen
   and is no text, such as a check box, is added, and what is not seen is taken off.
2. `tags`: the order, headings and tables that the author stated are taken, where the page bears
   them out. The later steps infer only the rest.
3. `margins`: line numbers, page numbers and repeated headers and footers are taken off and counted.
4. `flow` finds the regions: ruled boxes, columns and texts side by side. Inside each, `tables` are
   found. The other phrases are joined into lines, and the lines into paragraphs. Labels and values
   that make no table stay plain lines, as printed.
5. `headings` are found by bookmarks, by their numbers or by their type.
6. `flow.interruptions` finishes each paragraph before the notes that are printed in its way.
7. `as_parts` joins the lines, and hands the parts to the writer that every format shares.

Lengths are points. A name that ends in `_EMS` is a multiple of the size of the type.
`thresholds.py` holds those that are tuned together.
"""
