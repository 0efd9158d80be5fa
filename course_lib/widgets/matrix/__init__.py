"""A many-class confusion matrix, and what lies behind a cell."""
