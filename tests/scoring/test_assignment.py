import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from pokergrid.scoring.assignment import cheapest_assignment


@pytest.mark.parametrize("levels", [2, 5, 10**9])
def test_it_agrees_with_scipy_even_on_ties(levels):
    rng = np.random.default_rng(levels)
    for rows in [*range(1, 30), 54]:
        costs = rng.integers(levels, size=(rows, rows + rng.integers(20))) * 0.37
        assert cheapest_assignment(costs.tolist()) == linear_sum_assignment(costs)[1].tolist()
