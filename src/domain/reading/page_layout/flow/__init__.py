"""The order in which a page is read, and how its lines join."""
