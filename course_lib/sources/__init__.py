"""The MyST files that lessons, worksheets and questions are written in."""
