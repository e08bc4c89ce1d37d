from pokergrid.scoring.errors import InputError, TooLargeError

DAMAGED_PHOTO = "This photo is cut off or damaged, so take it again or send it once more."


class PhotoError(InputError):
    """The photo cannot be used; the message says what to do."""


class PhotoTooLargeError(PhotoError, TooLargeError):
    pass


class NoGridError(PhotoError):
    """The photo shows less than a whole grid."""
