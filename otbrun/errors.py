"""The one error that users are meant to see."""


class InputError(ValueError):
    """Bad usage or input. The message is one line that names the place and what was expected."""
