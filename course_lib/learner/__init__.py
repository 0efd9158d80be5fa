"""What a learner sees: checks, practice and progress."""
