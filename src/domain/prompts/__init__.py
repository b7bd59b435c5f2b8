"""Fitting material into a prompt: truncating, shortening, shares, assembly and whole requests."""
