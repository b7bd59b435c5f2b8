"""What stands on one page: its geometry, its words in phrases, and whether it can be read."""
