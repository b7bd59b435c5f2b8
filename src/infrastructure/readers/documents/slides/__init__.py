"""Presentations. Each slide is a page, and a section under its title."""
