"""A curve that grows one threshold at a time."""
