"""Deals each of several things a different card of one deck, at the least total cost."""

from collections.abc import Sequence
from math import inf


def cheapest_assignment(costs: Sequence[Sequence[float]]) -> list[int]:
    """Returns a different column for each row, by shortest augmenting paths. It needs no more rows than columns.

    Stored games of formats 1 and 2 depend on how ties fall, which is as in SciPy's `linear_sum_assignment`.

    >>> cheapest_assignment([[1, 2, 9], [1, 5, 9]])
    [1, 0]
    """
    width = len(costs[0]) if costs else 0
    row_price, column_price = [0.0] * len(costs), [0.0] * width
    column_of, row_of = [-1] * len(costs), [-1] * width
    for new_row in range(len(costs)):
        distance, came_from, unvisited, visited = [inf] * width, [-1] * width, list(range(width))[::-1], []
        row, length = new_row, 0.0
        while row >= 0:
            lowest, nearest = inf, 0
            for position, column in enumerate(unvisited):
                if (through := length + costs[row][column] - row_price[row] - column_price[column]) < distance[column]:
                    distance[column], came_from[column] = through, row
                if distance[column] < lowest or (distance[column] == lowest and row_of[column] < 0):
                    lowest, nearest = distance[column], position
            unvisited[nearest], unvisited[-1] = unvisited[-1], unvisited[nearest]
            visited.append(unvisited.pop())
            row, length = row_of[visited[-1]], lowest
        row_price[new_row] += length
        for column in visited[:-1]:
            row_price[row_of[column]] += length - distance[column]
            column_price[column] -= length - distance[column]
        column = visited[-1]
        while column >= 0:
            row = row_of[column] = came_from[column]
            column_of[row], column = column, column_of[row]
    return column_of
