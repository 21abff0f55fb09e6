import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from affectkg.propagation.categories import two_means_threshold
from affectkg.propagation.labels import average_raters


def test_algorithm_1_keeps_mixed_valence_apart():
    scores = [1.0, 1 / 3, 0, -2 / 3]
    raw = pl.DataFrame(
        {"term": "storm", "synset": "", "pos": "", "dimension": "valence", "score": scores}
    )
    means = dict(average_raters(raw).select("dimension", "score").rows())
    assert means == pytest.approx({"valence": 1 / 6, "valence_p": 1 / 3, "valence_n": 1 / 6})


@given(st.lists(st.integers(0, 100), min_size=2, max_size=30, unique=True))
def test_the_threshold_is_that_of_the_best_two_clusters(numbers):
    values = np.array(numbers, float)

    def spread(cut):
        return sum(part.var() * len(part) for part in (values[values > cut], values[values <= cut]))

    assert spread(two_means_threshold(values)) == pytest.approx(
        min(map(spread, sorted(values)[:-1]))
    )
