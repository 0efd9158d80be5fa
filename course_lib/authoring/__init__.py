"""From sources to notebooks, slides and the site."""
