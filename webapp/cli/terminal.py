"""Tables as plain text."""

from collections.abc import Sequence

from pokergrid.webapp.core.sheet import Listing


def tables_text(tables: Sequence[Listing]) -> str:
    def text(table: Listing) -> str:
        rows = [list(map(str, row)) for row in (table.header, *table.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join(filter(None, [table.title, *lines]))

    return "\n\n".join(map(text, tables))
