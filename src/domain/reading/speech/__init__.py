"""Who said what, and when. Speech comes in three forms, and each has a folder:

1. `cues` of captions have their times. What is learned is how they name speakers.
2. `records` of JSON or columns have fields. What is learned is the role of each.
3. `turns` in a document's text have neither. What is learned is how a turn opens.

All three read `times` in one way and judge `names` in one way. Where a file may be no speech at
all, `evidence` is weighed. A `collector` then cleans, orders and numbers the segments.
"""
