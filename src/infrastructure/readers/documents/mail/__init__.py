"""Mail: an EML file, a mailbox of many, or Outlook's MSG.

Each becomes MIME messages, by `mime` or `outlook`, and `message` makes a section of each.
"""

from .reader import own_text, read

__all__ = ["own_text", "read"]
