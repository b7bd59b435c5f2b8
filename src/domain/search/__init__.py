"""Giving a reader the passage and not the file: by place, or by a question."""
