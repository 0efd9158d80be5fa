"""The arithmetic and harmonic means of precision and recall."""
