"""Total cost against the threshold, at a chosen pair of prices."""
