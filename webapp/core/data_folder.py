"""Where a laptop keeps its games."""

from pathlib import Path

import platformdirs

from pokergrid.scoring.errors import InputError


def data_folder(chosen: Path | None, create: bool = True) -> Path:
    """Returns the chosen folder, or else the user's own."""
    folder = (chosen or platformdirs.user_data_path("pokergrid", appauthor=False)).absolute()
    try:
        if create:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot use {folder} as the data folder: {error.strerror}.") from None
    return folder
