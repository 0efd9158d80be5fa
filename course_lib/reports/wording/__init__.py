"""A report's figures in plain words, the same on the page, in a notebook and in a terminal. One file a section."""
