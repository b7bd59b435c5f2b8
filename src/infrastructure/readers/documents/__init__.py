"""Readers that find the text and structure of documents."""
