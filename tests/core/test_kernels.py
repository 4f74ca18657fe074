"""The kernels against NumPy, on every way in which rows and columns can end within a tile."""

from itertools import product as combinations

import numba
import numpy as np
import pytest
from numpy.testing import assert_allclose

from ann.core.machine import kernels

SIZES = [1, 2, 3, 4, 5, 7, 8, 9, 16, 19]
FENCE = 16


def fenced(matrix):
    """Return a copy between two runs of NaN, which spoil a result if they are read, and the lot."""
    lot = np.r_[[np.nan] * FENCE, matrix.ravel(), [np.nan] * FENCE]
    return lot[FENCE:-FENCE].reshape(matrix.shape), lot


@numba.njit
def every_product(W, Y, b, S, net, dY, dW, db):
    kernels.weighted_sum(W, Y, b, net)
    kernels.product(W.T, S, dY)
    kernels.mean_outer(S, Y, dW)
    kernels.mean(S, db)


@pytest.mark.parametrize("samples", SIZES)
def test_products_are_right_and_stay_within_their_matrices(samples):
    random = np.random.RandomState(samples)
    for m, n in combinations(SIZES, SIZES):
        W, Y, b, S = (random.normal(size=s) for s in [(m, n), (n, samples), (m, 1), (m, samples)])
        expected = [W @ Y + b, W.T @ S, S @ Y.T / samples, S.mean(axis=1, keepdims=True)]
        outs, lots = zip(*(fenced(np.ones_like(matrix)) for matrix in expected), strict=True)

        every_product(*(fenced(matrix)[0] for matrix in (W, Y, b, S)), *outs)

        for lot, matrix in zip(lots, expected, strict=True):
            assert_allclose(lot, fenced(matrix)[1], atol=1e-13)


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_one_number_that_is_not_finite_is_found_wherever_it_is(bad):
    all_finite = numba.njit(lambda values: kernels.all_finite(values))
    for count in SIZES:
        assert all_finite(fenced(np.full(count, 1e308))[0])
        for place in range(count):
            assert not all_finite(np.where(np.arange(count) == place, bad, 1))
