"""Pairs things off at the least total cost, by Edmonds' blossom algorithm.

NetworkX has the same algorithm, but takes a phone longer to import than a photo takes to read.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

Edge = tuple[int, int]


def cheapest_pairs(costs: Sequence[Sequence[int]]) -> list[Edge]:
    """Returns the pairs, given a symmetric table of costs, none negative, for an even number of things.

    >>> cheapest_pairs([[0, 1, 2, 9], [1, 0, 9, 2], [2, 9, 0, 9], [9, 2, 9, 0]])
    [(0, 2), (1, 3)]
    """
    matching = _Matching(costs)
    for vertex in range(len(costs)):
        while vertex not in matching.mate:
            matching.grow_tree(vertex)
    return sorted((first, second) for first, second in matching.mate.items() if first < second)


@dataclass(eq=False)
class _Blossom:
    """One vertex, or an odd ring of blossoms that are paired off but for the first, which holds `base`."""

    base: int
    vertices: list[int]
    ring: list["_Blossom"] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    """From each blossom of the ring to the next."""
    price: int = 0


class _Matching:
    def __init__(self, costs: Sequence[Sequence[int]]) -> None:
        # Doubled, so that half of a slack is a whole number.
        self.costs = [[2 * cost for cost in row] for row in costs]
        self.mate: dict[int, int] = {}
        self.prices = [0] * len(costs)
        self.top = [_Blossom(vertex, [vertex]) for vertex in range(len(costs))]
        self.is_outer: dict[_Blossom, bool] = {}
        self.edge_in: dict[_Blossom, Edge] = {}

    def grow_tree(self, root: int) -> None:
        """Grows alternating paths from an unpaired vertex, until it is paired or a blossom has to be opened."""
        self.is_outer, self.edge_in = {self.top[root]: True}, {}
        while True:
            step, (ours, theirs) = self._tightest_edge()
            inner = [blossom for blossom, is_outer in self.is_outer.items() if not is_outer and blossom.ring]
            cheapest = min(inner, key=lambda blossom: blossom.price, default=None)
            if cheapest and cheapest.price < step:
                self._change_prices(cheapest.price)
                return self._make_top(*cheapest.ring)
            self._change_prices(step)
            if (reached := self.top[theirs]) in self.is_outer:
                self._close_ring(ours, theirs)
            elif reached.base not in self.mate:
                return self._augment(ours, theirs)
            else:
                beyond = self.top[mate := self.mate[reached.base]]
                self.is_outer |= {reached: False, beyond: True}
                self.edge_in |= {reached: (ours, theirs), beyond: (reached.base, mate)}

    def _tightest_edge(self) -> tuple[int, Edge]:
        """Returns how far prices must move for the next edge from an outer blossom to be usable, and that edge."""
        least, edge = inf, (0, 0)
        labels = [self.is_outer.get(blossom) for blossom in self.top]
        for ours in (vertex for vertex, label in enumerate(labels) if label):
            for theirs, label in enumerate(labels):
                if label is not False and self.top[theirs] is not self.top[ours]:
                    slack = self.costs[ours][theirs] - self.prices[ours] - self.prices[theirs]
                    if (step := slack // 2 if label else slack) < least:
                        least, edge = step, (ours, theirs)
        return int(least), edge

    def _change_prices(self, step: int) -> None:
        for blossom, is_outer in self.is_outer.items():
            blossom.price += (change := step if is_outer else -step)
            for vertex in blossom.vertices:
                self.prices[vertex] += change

    def _make_top(self, *blossoms: _Blossom) -> None:
        for blossom in blossoms:
            for vertex in blossom.vertices:
                self.top[vertex] = blossom

    def _path_to_root(self, vertex: int) -> list[_Blossom]:
        path = [self.top[vertex]]
        while path[-1] in self.edge_in:
            path.append(self.top[self.edge_in[path[-1]][0]])
        return path

    def _close_ring(self, ours: int, theirs: int) -> None:
        down, up = self._path_to_root(ours), self._path_to_root(theirs)
        fork = next(blossom for blossom in down if blossom in up)
        down, up = down[: down.index(fork)][::-1], up[: up.index(fork)]
        edges = [*(self.edge_in[each] for each in down), (ours, theirs), *(self.edge_in[each][::-1] for each in up)]
        ring = [fork, *down, *up]
        blossom = _Blossom(fork.base, [vertex for each in ring for vertex in each.vertices], ring, edges)
        if fork in self.edge_in:
            self.edge_in[blossom] = self.edge_in[fork]
        self.is_outer = {each: label for each, label in self.is_outer.items() if each not in ring} | {blossom: True}
        self._make_top(blossom)

    def _augment(self, ours: int, theirs: int) -> None:
        for edge in [(ours, theirs), *(self.edge_in[inner] for inner in self._path_to_root(ours)[1::2])]:
            self._pair(edge, self.top[edge[0]], self.top[edge[1]])

    def _pair(self, edge: Edge, *ends: _Blossom) -> None:
        """Pairs an edge's vertices, and makes each the base of the blossom that it lies in."""
        self.mate[edge[0]], self.mate[edge[1]] = edge[1], edge[0]
        for vertex, blossom in zip(edge, ends, strict=True):
            self._move_base(blossom, vertex)

    def _move_base(self, blossom: _Blossom, vertex: int) -> None:
        blossom.base = vertex
        if blossom.ring:
            first = next(at for at, each in enumerate(blossom.ring) if vertex in each.vertices)
            ring = blossom.ring = blossom.ring[first:] + blossom.ring[:first]
            blossom.edges = blossom.edges[first:] + blossom.edges[:first]
            self._move_base(ring[0], vertex)
            for at in range(1, len(ring), 2):
                self._pair(blossom.edges[at], ring[at], ring[at + 1])
