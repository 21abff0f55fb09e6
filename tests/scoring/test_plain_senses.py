"""In a lexicon of emotions, topics hardly count. In a lexicon of topics, they do."""

import pytest

from affectkg import Store


@pytest.fixture(scope="module")
def one_sided(real_resources, tmp_path_factory):
    return Store(tmp_path_factory.mktemp("one-sided"))


def category(name, terms):
    return [{"term": term, "dimension": name, "value": 1} for term in terms.split()]


def test_a_topic_is_no_sign_of_an_emotion(one_sided):
    one_sided.expand("plutchik", name="plutchik", size=400)
    scorer = one_sided.scorer("plutchik", mode="lexical", reasoning=True)
    assert one_sided.rate("plutchik", ["service"])["trust"].item() > 0.4
    assert scorer("The service starts after the meeting at the hotel.").dominant is None
    assert scorer("She was seething.").dominant == "anger"


def test_plain_seeds_keep_their_plain_words(one_sided):
    seeds = category("furniture", "chair table sofa desk cupboard")
    one_sided.expand(seeds, name="furniture", size=100)
    assert one_sided.scorer("furniture", mode="lexical")("An armchair.").dominant == "furniture"
