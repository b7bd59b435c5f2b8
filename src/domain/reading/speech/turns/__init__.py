"""Turns in a document's text: notes, chats, podcasts, hearings. `reading` takes the steps:

1. `shown` takes off what nobody reads: colours, `tags`, `front_matter` and `line_numbers`.
2. `rows` are the lines that are left, each known as text, a heading, a table or code.
3. `openings` gives every way in which a row could open a turn. Each way has a shape.
4. `tally` counts the labels in each shape, and `habits` ranks the shapes and finds their speakers.
5. `scanner` cuts the rows into turns by the best habit.
6. `signs` are weighed. If they fall short, or `review` finds openings left over, the next habit
   is tried.
7. `bylines`, `closing_stamps`, `footer`, `lone_labels` and `relays` correct whose words are whose.
8. `segments` writes the turns out, with a warning wherever doubt remains.

If few turns have names, `templates` learns the file's own opening, and the steps run once more.
"""
