"""The one packing policy. Start at `fitting.py`, then `search.py` and `loop.py`."""
