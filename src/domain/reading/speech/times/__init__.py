"""Times and dates in any common spelling, and what one file means by them."""
