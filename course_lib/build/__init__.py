"""From sources to the notebooks that are committed."""
