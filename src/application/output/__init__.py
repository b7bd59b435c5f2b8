"""What chunkfit stores, and how it is read back."""
