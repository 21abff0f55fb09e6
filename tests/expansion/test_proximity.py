from dataclasses import replace

import pytest

from affectkg.expansion import replaying
from tests.expansion.helpers import grow


@pytest.fixture(scope="module")
def lexicon(real_resources):
    seeds = {"desired": ["honest", "kind"], "undesired": ["boring", "ugly"]}
    return grow(seeds, "proximity", size=30, rounds=0)


def by_proximity(lexicon, terms, rounds):
    run = replace(lexicon.run, parameters=lexicon.run.parameters | {"rounds": rounds})
    rated = replaying.rate(lexicon.model, run, [(term, "") for term in terms])
    return [row["desirability"] for row in rated]


def test_proximity_reverses_antonyms_although_their_vectors_are_close(lexicon):
    dishonest, unkind, beautiful = by_proximity(
        lexicon, ["dishonest", "unkind", "beautiful"], rounds=0
    )
    assert max(dishonest, unkind) < 0 < beautiful


def test_proximity_does_not_drift(lexicon):
    truthful, tedious, table = by_proximity(lexicon, ["truthful", "tedious", "table"], rounds=6)
    assert truthful > 0.4 > 0.2 > abs(table) and tedious < -0.4
