"""What is printed beside the content, and is left out: headers, footers and line numbers."""
