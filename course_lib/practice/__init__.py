"""What a learner sees: checks, practice and progress."""

from .checks import handout, worksheet

__all__ = ["handout", "worksheet"]
