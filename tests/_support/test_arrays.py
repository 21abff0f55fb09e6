import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affectkg._support.arrays import exact_product


@settings(max_examples=25)
@given(st.integers(1, 40), st.integers(1, 1100), st.integers(1, 20))
def test_an_exact_product_depends_neither_on_other_rows_nor_on_the_order_of_sums(
    height, depth, width
):
    random = np.random.default_rng(depth)
    rows, columns = random.normal(size=(height, depth)), random.normal(size=(depth, width))
    product, order = exact_product(rows, columns), random.permutation(depth)
    assert np.array_equal(exact_product(rows[-1:], columns), product[-1:])
    assert np.array_equal(exact_product(rows[:, order], columns[order]), product)
    assert product == pytest.approx(rows @ columns, abs=1e-3)
