"""The default mode: a true zero, composition, the lexicon's say, and other languages."""

import pytest

from affectkg import InputError, Store

HEAT = {"hot": 1, "scalding": 1, "sweltering": 1, "cold": -1, "freezing": -1, "icy": -1}


@pytest.fixture(scope="module")
def feelings(real_resources, tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("feelings"))
    store.expand("sentiment", name="sentiment", size=300)
    store.expand("plutchik", name="plutchik", size=400)
    seeds = [{"term": term, "dimension": "heat", "value": value} for term, value in HEAT.items()]
    store.expand(seeds, name="heat", size=150)
    return store


@pytest.mark.parametrize(
    "text",
    [
        "Lunch is served in the east wing from noon.",
        "The hotel has a meeting room and a shuttle service.",
        "The company will publish its half-year report on 12 August.",
        "Great Malvern is the next stop.",
        "",
        "The depot opened in 1962. It has a meeting room and a shuttle service. " * 40,
    ],
)
def test_a_plain_fact_is_neutral(feelings, text):
    result = feelings.scorer("sentiment")(text)
    assert abs(result.values["valence"]) < 0.12 and result.dominant is None


@pytest.mark.parametrize(
    ("text", "pole"),
    [
        ("We had far fewer cancellations this winter.", "positive"),
        ("I couldn't be happier with the sofa.", "positive"),
        ("Not bad at all.", "positive"),
        ("This pub used to be wonderful.", "negative"),
        ("Would it kill you to answer the phone?", "negative"),
        ("Operating profit fell by 40 percent.", "negative"),
        ("my parcel still hasnt turned up 😡", "negative"),
    ],
)
def test_words_are_read_in_their_context(feelings, text, pole):
    assert feelings.scorer("sentiment")(text).dominant == pole


def test_each_clause_keeps_its_own_sign_and_the_words_add_up(feelings):
    result = feelings.scorer("sentiment")("The food was delicious, but the waiter was rude.")
    amounts = {match.phrase: match.amounts["valence"] for match in result.matches}
    assert amounts["delicious"] > 0 > amounts["rude"]
    assert sum(amounts.values()) == pytest.approx(result.values["valence"], abs=1e-5)


def test_a_score_is_the_same_with_and_without_its_matches(feelings):
    texts = ["The tea was scalding, and the room was not warm.", "A lovely, cool evening."]
    for name, dimension in (("heat", "heat"), ("sentiment", "valence")):
        explained = [result.values[dimension] for result in feelings.scorer(name).explain(texts)]
        assert feelings.score(name, texts)[dimension].to_list() == explained


def test_a_denied_emotion_is_not_credited(feelings):
    scorer = feelings.scorer("plutchik")
    assert scorer("The passengers were angry.").dominant == "anger"
    assert scorer("The passengers were not angry.").values["anger"] < 0.15


def test_a_dimension_that_is_no_feeling_goes_by_the_lexicons_words(feelings):
    scorer = feelings.scorer("heat")
    assert scorer("The radiator was scorching.").values["heat"] > 0.3
    assert scorer("It was a chilly morning.").values["heat"] < -0.3
    assert abs(scorer("What a wonderful film!").values["heat"]) < 0.12


def test_seeds_and_reviews_govern_the_score(store):
    seeds = {"desired": ["friendly", "clean", "strict"], "undesired": ["rude", "dirty", "cheap"]}
    store.expand(seeds, name="own", size=100)

    def score(text):
        return store.scorer("own")(text).values["desirability"]

    assert score("The rules were strict.") > 0.3
    assert score("The crew was friendly.") > 0.3
    store.review("own", "friendly", "set", values=-0.6)
    assert score("The crew was friendly.") < -0.2
    assert score("The crew was not friendly.") > 0
    store.review("own", "dirty", "reject")
    assert abs(score("The floor was dirty.")) < 0.15


def test_what_is_quoted_can_be_left_out(feelings):
    text = 'The sign on the door reads "this is a horrible, filthy dump".'
    assert feelings.scorer("sentiment")(text).dominant == "negative"
    assert feelings.scorer("sentiment", skip_quotes=True)(text).dominant is None


@pytest.mark.parametrize(
    ("language", "text", "pole"),
    [
        ("de", "Das Zimmer war schmutzig und das Personal unfreundlich.", "negative"),
        ("de", "Der Zug fährt um acht Uhr von Gleis drei.", None),
        ("fr-CA", "Un accueil chaleureux, je recommande !", "positive"),
        ("pol", "Obsługa była okropna.", "negative"),
    ],
)
def test_other_languages_with_an_english_lexicon(feelings, language, text, pole):
    result = feelings.scorer("sentiment", language=language)(text)
    assert result.dominant == pole
    added = sum(match.amounts["valence"] for match in result.matches)
    assert added == pytest.approx(result.values["valence"], abs=1e-5)


def test_what_cannot_be_read_in_another_language_is_refused(feelings):
    with pytest.raises(InputError, match="need the contextual mode"):
        feelings.scorer("sentiment", language="de", mode="lexical")
    with pytest.raises(InputError, match="'sw'"):
        feelings.scorer("sentiment", language="sw")
    with pytest.raises(InputError, match="translate"):
        feelings.scorer("heat", language="de")
