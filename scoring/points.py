"""Points tables: what each kind of hand is worth."""

from collections.abc import Mapping

from pokergrid.scoring.hands import Kind

PointsTable = Mapping[Kind, int]


def points_table(*points: int) -> PointsTable:
    """Returns the table with these nine values, for one pair up to royal flush in the standard order."""
    return dict(zip(Kind, (0, *points), strict=True))


CLASSIC = points_table(1, 2, 3, 4, 5, 6, 7, 8, 9)
STRAIGHT_HIGH = points_table(1, 2, 3, 6, 4, 5, 7, 8, 9)
PARRY = points_table(1, 2, 3, 6, 4, 5, 10, 12, 15)
