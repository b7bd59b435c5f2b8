"""Outlining, reading and searching sources within a budget."""
