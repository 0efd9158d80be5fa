"""The question format, drawing numbers, and the judge. Needs NumPy alone."""
