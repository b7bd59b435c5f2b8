"""Turns in a document's text: notes, chats, podcasts, hearings. `reading` takes the steps:

1. `shown` takes off what nobody reads: colours, `tags`, `front_matter` and `line_numbers`.
2. `rows` are the lines that are left, each known as text, a heading, a table or code.
3. `openings` gives every way in which a row could open a turn. Each way has a style.
4. `label_counts` counts the labels in each style, and `speakers` finds the people among them.
5. `turn_format` ranks the styles, and `scanner` cuts the rows into turns by the best.
6. `rosters`, `footer`, `bylines` and `closing_stamps` take out of the turns what is no speech.
7. The `signs` of speech are weighed, and `review` looks for the symptoms of a wrong reading.
   Unless both are good, the next style is tried.
8. `lone_labels` and `relays` correct whose words are whose, and `segments` writes the turns out.
"""
