"""What everything else builds on: errors, wording, and where a text may be cut."""
