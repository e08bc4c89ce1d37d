"""Points tables: what each kind of hand is worth."""

import re
from collections.abc import Mapping

from pokergrid.scoring.errors import InputError
from pokergrid.scoring.hands import Kind

PointsTable = Mapping[Kind, int]


def points_table(*points: int) -> PointsTable:
    """Returns the table with these nine values, for one pair up to royal flush in the standard order."""
    return dict(zip(Kind, (0, *points), strict=True))


CLASSIC = points_table(1, 2, 3, 4, 5, 6, 7, 8, 9)
STRAIGHT_HIGH = points_table(1, 2, 3, 6, 4, 5, 7, 8, 9)
PARRY = points_table(1, 2, 3, 6, 4, 5, 10, 12, 15)
NAMED_TABLES = {
    "classic": CLASSIC,
    "american": points_table(2, 5, 10, 15, 20, 25, 50, 75, 100),
    "english": points_table(1, 3, 6, 12, 5, 10, 16, 30, 30),
}


def parse_table(text: object) -> PointsTable:
    """Returns the table with this name, or with these nine numbers. Raises `InputError` for anything else."""
    if isinstance(text, str) and text.strip().lower() in NAMED_TABLES:
        return NAMED_TABLES[text.strip().lower()]
    numbers = re.split(r"\s*[,;\s]\s*", text.strip()) if isinstance(text, str) else []
    are_numbers = bool(numbers) and all(re.fullmatch("[0-9]{1,3}", number) for number in numbers)
    if not are_numbers or len(numbers) != len(Kind) - 1:
        count = f" This has {len(numbers)}." if are_numbers else ""
        raise InputError(
            f"A points table is {', '.join(NAMED_TABLES)}, or nine whole numbers from 0 to 999, "
            f"for one pair up to royal flush.{count}"
        )
    return points_table(*map(int, numbers))


def table_name(table: PointsTable) -> str:
    """Returns the one text by which a table is stored: its name, or else its nine numbers.

    >>> table_name(parse_table("2, 5, 10, 15, 20, 25, 50, 75, 100")), table_name(STRAIGHT_HIGH)
    ('american', '1,2,3,6,4,5,7,8,9')
    """
    numbers = ",".join(str(table[kind]) for kind in list(Kind)[1:])
    return next((name for name, named in NAMED_TABLES.items() if named == table), numbers)
