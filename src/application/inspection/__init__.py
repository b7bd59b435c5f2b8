"""Looking at stored output, and at how a file is read."""
