"""Printed signs that several layout rules look for."""

import re

# Word draws its bullets from symbol fonts, whose glyphs are in the private use area.
BULLET = re.compile("[•◦▪▫■□●○‣⁃∙·➢➤►▶✓\uf000-\uf0ff] ?")
LIST_MARK = re.compile(rf"{BULLET.pattern}|(?:[-–*]|\(?(?:\d{{1,3}}|[a-z]|[ivx]{{2,4}})[.)]) ")
LEADER = re.compile(r"\. ?\. ?\. ?\. ?\.")
SENTENCE_END = re.compile(r"[.!?:;。！？][\"'”’)\]]*\d{0,2}$")
