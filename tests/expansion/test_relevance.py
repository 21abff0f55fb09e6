import numpy as np
import pytest

from affectkg.core.provenance import Channel
from affectkg.expansion import replaying
from affectkg.expansion.relevance import topic_factors
from tests.expansion.helpers import grow, scores

pytestmark = pytest.mark.usefixtures("real_resources")

HOTEL = {
    "room": {
        "desired": ["clean", "warm", "spacious"],
        "undesired": ["dirty", "cold", "cramped"],
    },
    "transfer": {
        "desired": ["punctual", "on time"],
        "undesired": ["delayed", "late"],
        "about": ["schedule"],
    },
    "staff": {"about": ["staff", "waiter", "receptionist", "service"]},
}


@pytest.fixture(scope="module")
def hotel():
    return grow(HOTEL)


@pytest.fixture(scope="module")
def rated(hotel):
    words = ["spotless", "filthy", "tardy", "courteous", "unhelpful", "waiter", "waitress"]
    words += ["excellent", "dreadful", "giraffe"]
    rows = replaying.rate(hotel.model, hotel.run, [(word, "") for word in words])
    return dict(zip(words, rows, strict=True))


def meanings_of(lexicon, term):
    return [
        sense.concept.definition
        for entry in lexicon.entries
        for sense in entry.senses
        for value in sense.values.values()
        for share in value.shares
        if share.channel is Channel.GIVEN and share.seed.term == term
    ]


@pytest.mark.parametrize(
    ("word", "topic", "sign"),
    [
        ("spotless", "room", 1),
        ("filthy", "room", -1),
        ("tardy", "transfer", -1),
        ("courteous", "staff", 1),
        ("unhelpful", "staff", -1),
    ],
)
def test_a_word_has_a_value_on_its_own_topic_alone(rated, word, topic, sign):
    assert rated[word][topic] * sign > 0.3
    assert all(abs(rated[word][other]) < 0.25 for other in HOTEL.keys() - {topic})


@pytest.mark.parametrize("word", ["excellent", "dreadful", "giraffe"])
def test_general_and_unrelated_words_stay_out(hotel, rated, word):
    assert word not in {entry.term for entry in hotel.entries}
    assert max(map(abs, rated[word].values())) < 0.15


def test_the_things_of_a_topic_are_relevant_and_have_no_pole(rated):
    assert (rated["waiter"]["staff"], rated["waiter"]["staff_relevance"]) == (0, 1)
    assert rated["waitress"]["staff_relevance"] > 0.6
    assert abs(rated["waitress"]["staff"]) < 0.3


def test_seeds_are_read_in_the_senses_of_their_topic(hotel):
    assert not [meaning for meaning in meanings_of(hotel, "cold") if "viral" in meaning]
    assert [meaning for meaning in meanings_of(hotel, "cold") if "temperature" in meaning]
    assert meanings_of(hotel, "delayed")
    assert not [meaning for meaning in meanings_of(hotel, "delayed") if "development" in meaning]
    assert scores(hotel, "transfer")["delayed"] == -1


def test_a_participle_is_read_as_its_verb_among_seeds_of_many_topics():
    desired = ["punctual", "friendly", "comfortable", "affordable", "safe"]
    undesired = ["delayed", "rude", "cramped", "overpriced", "lost luggage"]
    lexicon = grow({"desired": desired, "undesired": undesired})
    meanings = " ".join(meanings_of(lexicon, "delayed"))
    assert "later than planned" in meanings or "slowed down" in meanings
    assert "development" not in meanings
    assert meanings_of(lexicon, "cramped") == ["constricted in size"]


def test_seeds_of_general_praise_and_blame_make_a_general_scale():
    lexicon = grow({"desired": ["good", "excellent"], "undesired": ["bad", "rude"]}, size=10)
    assert not lexicon.model.dimension("desirability").is_topical


def test_the_papers_expanded_words_keep_their_signs(broadcaster):
    desired = ["articulate", "competent", "dispassionate", "insightful", "unbiased"]
    undesired = ["callous", "convoluted", "groundless", "pointless", "slanderous"]
    items = [(word, "") for word in desired + undesired]
    rows = replaying.rate(broadcaster.model, broadcaster.run, items)
    assert [row["desirability"] > 0 for row in rows] == [True] * 5 + [False] * 5
    assert not scores(broadcaster, "desirability").keys() & {"napalm", "aground", "wonderful"}


def test_raw_scores_keep_the_sign_and_order_of_polarities_and_grow_with_relevance():
    polarities = np.sort(np.random.default_rng(0).normal(size=(1, 200))).repeat(2, axis=0)
    factors = topic_factors(polarities, np.array([0.2, 0.9]), np.ones(2))
    faint, relevant = raw = polarities * factors
    assert (np.sign(raw) == np.sign(polarities)).all()
    assert (np.diff(raw) >= 0).all()
    assert (np.abs(faint) < np.abs(relevant)).all()
