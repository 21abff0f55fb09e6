"""What the shipped sense ratings do to an expansion."""

from dataclasses import replace

import numpy as np
import pytest

from affectkg.expansion import expanding, replaying
from affectkg.knowledge.knowledge import load_knowledge
from affectkg.knowledge.sense_ratings import RECORD_NAME, english_ratings
from tests.expansion.helpers import grow

pytestmark = pytest.mark.usefixtures("real_resources")

OFF = {"affect_weight": 0, "plain_shrinkage": 0}
SIZE = {
    "size": {
        "positive": ["huge", "giant", "vast", "tall"],
        "negative": ["tiny", "little", "narrow"],
    }
}


def rated(lexicon, items, **parameters):
    run = replace(lexicon.run, parameters=lexicon.run.parameters | parameters)
    keys = [(item, "") if isinstance(item, str) else item for item in items]
    return np.array([[*row.values()] for row in replaying.rate(lexicon.model, run, keys)]).ravel()


@pytest.fixture(scope="module")
def sentiment(real_resources):
    return grow("sentiment", size=80)


def test_every_synset_has_ratings():
    assert len(english_ratings()) == len(load_knowledge().wordnet.synsets)


def test_plain_words_and_senses_are_neutral(sentiment):
    twelve_dozen = ("gross", "13750504-n")
    plain = ["hotel", "service", "meeting", "table", "airport", "staff", twelve_dozen]
    assert np.abs(rated(sentiment, plain)).max() < 0.15


def test_the_senses_of_a_word_can_lie_on_both_poles(sentiment):
    very_good, terrifying = rated(
        sentiment, [("terrific", "01676517-a"), ("terrific", "00196449-a")]
    )
    assert very_good > 0.3
    assert terrifying < -0.3


def test_terms_that_wordnet_lacks_keep_their_strength(sentiment):
    praise, blame = rated(sentiment, ["absolutely wonderful", "utterly dreadful"])
    assert praise > 0.5
    assert blame < -0.5


def test_the_shares_still_make_the_raw_score(sentiment):
    values = [v for entry in sentiment.entries for s in entry.senses for v in s.values.values()]
    assert max(abs(value.remainder) for value in values) < 1e-4


def test_a_dimension_that_is_not_about_affect_takes_nothing_from_the_ratings():
    lexicon = grow(SIZE, size=20)
    words = ["enormous", "minuscule", "lovely", "awful"]
    assert rated(lexicon, words) == pytest.approx(rated(lexicon, words, affect_weight=0))


def test_a_run_from_before_the_ratings_is_repeated_without_them(sentiment):
    run = sentiment.run
    assert RECORD_NAME in {record.name for record in run.resources}
    older = replace(
        run,
        parameters={name: value for name, value in run.parameters.items() if name not in OFF},
        resources=tuple(record for record in run.resources if record.name != RECORD_NAME),
    )
    repeated = expanding.repeat(sentiment.model, older)
    assert repeated.run.resources == older.resources
    assert repeated.run.parameters.items() >= OFF.items()
    words = ["hotel", "superb", "gross"]
    assert rated(repeated, words) == pytest.approx(rated(sentiment, words, **OFF))
