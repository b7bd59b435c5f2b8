"""PDF files and pictures. pdfium or tesseract finds the words, and `page_layout` the structure."""

from .reader import own_text, own_text_of_picture, read, read_picture

__all__ = ["own_text", "own_text_of_picture", "read", "read_picture"]
