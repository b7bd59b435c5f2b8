"""Finding candidates with SQLite's FTS5, keeping them in the user's cache, and stemming."""
