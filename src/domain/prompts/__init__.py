"""Fitting material into a prompt: truncation, shares and assembly."""
