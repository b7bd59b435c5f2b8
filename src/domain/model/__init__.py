"""The things that chunkfit handles: documents, transcripts, budgets and chunks."""
