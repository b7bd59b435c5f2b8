"""Counting text, and fitting it into a prompt."""
