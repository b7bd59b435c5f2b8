"""Finding the files that a user means, and reading each."""
