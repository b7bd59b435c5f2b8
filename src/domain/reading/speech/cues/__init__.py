"""Cues to segments. `reading` takes the steps:

1. `payload`: a cue's tags are taken off, and its voices are told apart.
2. `rolling`: lines that were on the screen already are left out.
3. `labels`: the form in which the cues name their speakers is learned, and the names are taken.
"""
