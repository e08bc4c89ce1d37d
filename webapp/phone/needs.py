"""How Python asks the browser for something that takes waiting, which a WSGI call cannot do."""

from collections.abc import Sequence

PARTS = {
    "numpy": "reader",
    "pokergrid.vision": "reader",
    "pokergrid.sample_photos": "reader",
    "reportlab": "exports",
    "xlsxwriter": "exports",
}
"""The packages that arrive after the first page, and the part of the download that has each."""


class Needs(BaseException):
    """Ends a request, undoing its transaction. The worker gets what is named, and runs the request again.

    It is no `Exception`, so that nothing in the app handles it.
    """

    def __init__(self, what: str, names: Sequence[str], content: bytes | None = None) -> None:
        self.what, self.names, self.content = what, list(names), content


class PartFinder:
    """An import hook that asks for a package's part, if that has not been unpacked yet."""

    def __init__(self) -> None:
        self.unpacked: set[str] = set()

    def find_spec(self, name: str, *_: object) -> None:
        if name in PARTS and PARTS[name] not in self.unpacked:
            raise Needs("part", [PARTS[name]])
