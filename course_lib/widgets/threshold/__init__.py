"""One threshold moves every panel."""
