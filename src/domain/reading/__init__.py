"""From what a format's reader found to a document or a transcript, with nothing lost."""
