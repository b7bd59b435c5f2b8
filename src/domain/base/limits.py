"""Limits on input. Past one, the refusal is quick."""

MAX_INPUT_BYTES = 512_000_000
MAX_PDF_PAGES = 20_000

# What Claude Code's Read tool shows at once.
READ_TOKENS = 25_000
READ_BYTES = 256_000
READ_LINES = 2_000
READ_PDF_PAGES = 10

SHELL_CHARACTERS = 27_500
"""An agent's shell shows about 28,000 characters whole. The rest is left for warnings."""

RESULT_TOKENS = 9_800
"""The most that every common agent takes in one piece."""
