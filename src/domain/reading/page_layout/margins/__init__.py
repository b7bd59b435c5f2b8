"""What is printed beside the content, and is left out: furniture and line numbers."""
