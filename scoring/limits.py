"""The largest inputs that are accepted. docs/interface.md lists them."""

MB = 10**6
MAX_TEXT_BYTES = 1 * MB
MAX_WORDS = 40_000
"""On the lines of a text that may hold cards or names; a line counts as two words at least."""
MAX_PHOTO_BYTES = 100 * MB
MAX_WORKBOOK_BYTES = 20 * MB
MAX_WORKBOOK_PART_BYTES = 2 * MB
"""For a workbook's shared texts and its styles, which must be read whole."""
MAX_WORKBOOK_CELLS = 50_000
"""A row counts up to its last cell, and an empty one as one."""
MAX_FRAME_BYTES = 5 * MB
MAX_UPLOADED_BACKUP_BYTES = 1000 * MB
MAX_FORM_BYTES = 3 * MAX_TEXT_BYTES + 100_000
"""Without a file. Sending can triple a text."""
MAX_LIST_LENGTH = 10_000
MAX_LIST_ENTRIES = 120
"""Both are for a pasted list of players."""
MAX_NAME_LENGTH = 40
MAX_NOTE_LENGTH = 300

TEXT_TOO_LARGE = f"This text is larger than the limit of {MAX_TEXT_BYTES // MB} MB."
PHOTO_TOO_LARGE = f"This photo is larger than the limit of {MAX_PHOTO_BYTES // MB} MB, so take a smaller one."
