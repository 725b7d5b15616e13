"""Failures that are the user's to mend. Their messages are shown as they are, with no traceback."""


class SnapsError(Exception):
    """Nothing could be done; the message names the cause."""


class StoreError(SnapsError):
    """The store cannot be opened, read or written."""


class InvalidInputError(SnapsError):
    """A certificate, judgement or query is malformed or over a limit."""


class NotFoundError(SnapsError):
    """No such person, certificate or judgement."""


class WithdrawnError(NotFoundError):
    """It existed, but every certificate behind it was retracted."""
