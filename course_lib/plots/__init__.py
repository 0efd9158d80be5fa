"""The course's matplotlib figures. Each takes an `ax` and returns it."""
