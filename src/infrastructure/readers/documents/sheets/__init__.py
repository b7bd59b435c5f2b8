"""Spreadsheets. Each sheet is a section under its name, with a table for each range of data."""
