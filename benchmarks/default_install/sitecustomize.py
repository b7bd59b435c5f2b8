"""Python runs this at start-up, so the workers of a command also go without the extra `fast`."""

import sys

sys.modules["gigatoken"] = None
