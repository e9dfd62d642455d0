"""The one error that bad input raises, and the one warning."""


class InputError(ValueError):
    """Input that cannot be used. The message is one line that names the cause and the cure."""


class Note(UserWarning):
    """Input that was used, but not quite as given. The message is one line."""
