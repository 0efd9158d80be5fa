"""The one error that means bad input, so that a bug is never mistaken for it."""


class InputError(ValueError):
    """The user can put this right, and the message says how. The `course` command prints it as one line."""
