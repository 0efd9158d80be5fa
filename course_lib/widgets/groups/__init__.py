"""One threshold, and its errors in each subgroup."""
