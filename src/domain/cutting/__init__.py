"""The one packing policy, and how documents and transcripts offer themselves to it."""
