"""What stands on one page: its geometry, its words in runs, and whether it can be read."""
