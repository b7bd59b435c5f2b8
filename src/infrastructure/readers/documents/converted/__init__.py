"""What the readers of converted formats share.

A reader turns its file into `parts`. `writer` makes a document of them, and `conservation` holds
that document against the file's own text.
"""
