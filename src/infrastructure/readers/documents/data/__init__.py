"""Files of records. Their text stays as it is, and each record is a block that is kept whole."""
