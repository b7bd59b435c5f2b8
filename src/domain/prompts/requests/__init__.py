"""Fitting a whole request. Start at `conversation.py`, then `fitting.py`."""
