"""The compiled exp and tanh, against NumPy's."""

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal, assert_array_max_ulp

from ann.core.machine.exponentials import exp, tanh
from ann.core.machine.lanes import each, spans


def in_lanes(function):
    @numba.njit(error_model="numpy", fastmath={"contract"})
    def apply(x):
        out = np.empty_like(x)
        for s in spans(len(x)):
            out[s] = each(function, x[s])
        return out

    return apply


pytestmark = pytest.mark.parametrize(
    ("ours", "numpy"), [(in_lanes(exp), np.exp), (in_lanes(tanh), np.tanh)], ids=["exp", "tanh"]
)


def assert_within_rounding(ours, numpy, x):
    with np.errstate(all="ignore"):
        got, expected = ours(x), numpy(x)
    finite = np.isfinite(expected)
    assert_array_equal(got[~finite], expected[~finite])
    assert_array_max_ulp(got[finite], expected[finite], maxulp=4)
    assert_array_equal(np.signbit(got[finite]), np.signbit(expected[finite]))


@given(st.lists(st.floats() | st.floats(-750, 750) | st.floats(-1e-3, 1e-3), max_size=20))
def test_any_floats(ours, numpy, numbers):
    assert_within_rounding(ours, numpy, np.array([0.0, *numbers]))


def test_every_magnitude_and_the_edges(ours, numpy):
    magnitudes = np.r_[np.logspace(-323, 308, 100_000), np.linspace(0, 750, 500_000)]
    edges = [np.inf, np.nan, 709.782712893384, 709.7827128933841, 745.1332191019411, 20]
    assert_within_rounding(ours, numpy, np.r_[magnitudes, edges, -magnitudes, -np.array(edges)])
