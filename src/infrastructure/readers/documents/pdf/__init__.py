"""PDF files to documents: pdfium finds the words, and a few layout rules find the structure."""

from .reader import read, read_pdf, read_picture

__all__ = ["read", "read_pdf", "read_picture"]
