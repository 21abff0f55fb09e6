import numpy as np
import pytest

from affectkg._support.arrays import unit_rows
from affectkg.core.lexicon import Origin
from affectkg.expansion import senses
from affectkg.expansion.settings import SENSE_RULES
from tests.expansion.helpers import grow

pytestmark = pytest.mark.usefixtures("real_resources")


def test_a_seed_is_read_in_the_senses_that_suit_the_other_seeds(broadcaster):
    [offensive] = [entry for entry in broadcaster.entries if entry.term == "offensive"]
    rated = {sense.concept.definition: bool(sense.values) for sense in offensive.senses}
    assert rated["causing anger or annoyance"]
    assert not rated["the action of attacking an enemy"]


@pytest.mark.parametrize("rule", SENSE_RULES)
def test_each_rule_for_senses(rule):
    lexicon = grow("broadcaster", size=20, senses=rule)
    taken = {
        entry.term: [
            sense.concept.definition
            for sense in entry.senses
            if any(value.origin is Origin.SEED for value in sense.values.values())
        ]
        for entry in lexicon.entries
    }
    assert all(taken.values())
    assert "violating or tending to violate or offend against" in taken["offensive"]
    total = sum(len(entry.senses) for entry in lexicon.entries)
    assert (sum(map(len, taken.values())) == total) == (rule == "all")


def test_the_papers_rule_drops_the_sense_that_lies_far_from_the_others():
    usage = unit_rows(np.array([[1, 0.1, 0], [1, 0, 0.1], [1, 0, 0], [0, 1, 0]]))
    assert senses._near_the_centre(usage).tolist() == [True, True, True, False]
