"""The release, and the version of the files that it writes."""

VERSION = "0.4.0"
SCHEMA_VERSION = "1.0"
