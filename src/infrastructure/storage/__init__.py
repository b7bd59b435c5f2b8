"""Inputs and output folders on disk."""
