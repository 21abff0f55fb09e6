import itertools

import polars as pl
import pytest

from affectkg.expansion.edit_distance import near_terms

TEXTS = [
    "".join(letters) for size in range(1, 5) for letters in itertools.product("abé", repeat=size)
]


def distance(first, second):
    """Work the optimal string alignment distance out by the textbook's table."""
    table = {}
    for i, j in itertools.product(range(len(first) + 1), range(len(second) + 1)):
        if i == 0 or j == 0:
            table[i, j] = i + j
            continue
        changed = table[i - 1, j - 1] + (first[i - 1] != second[j - 1])
        table[i, j] = min(changed, table[i - 1, j] + 1, table[i, j - 1] + 1)
        if i > 1 and j > 1 and first[i - 2 : i] == second[j - 2 : j][::-1]:
            table[i, j] = min(table[i, j], table[i - 2, j - 2] + 1)
    return table[len(first), len(second)]


@pytest.mark.parametrize("most_edits", [1, 2])
def test_exactly_the_terms_within_the_distance_are_found(most_edits):
    for word in [*TEXTS[::7], "a.", "(ab"]:
        measured = [(row, term, distance(word, term)) for row, term in enumerate(TEXTS)]
        expected = [found for found in measured if found[2] <= most_edits]
        assert list(near_terms(word, pl.Series(TEXTS), most_edits)) == expected
