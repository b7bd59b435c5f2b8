"""What chunkfit does, one module for each use case."""
