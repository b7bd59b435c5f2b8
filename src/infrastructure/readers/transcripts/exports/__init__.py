"""The exports of chat programs. Each is told by its format, so no signs of speech are weighed."""
