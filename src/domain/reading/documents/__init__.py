"""Structure that is found in a document's text, whatever its format."""
