"""The class of 100, moving between the four cells."""
