"""Errors for bad input. Each message is one line that can be shown to a user."""


class InputError(ValueError):
    """The input cannot be used; the message says why."""


class TooLargeError(InputError):
    """The input is past one of the size limits."""


class CardTextError(InputError):
    """Text that should hold cards does not."""


class IllegalGridError(InputError):
    """The grids cannot have come from one deck under the chosen variations."""


class IllegalMoveError(InputError):
    """A move or a turn breaks a rule."""
