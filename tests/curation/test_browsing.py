"""Looking through a lexicon's words and seeds."""

import pytest

from affectkg import InputError


def test_a_search_puts_the_word_itself_first_also_for_a_form(real_store):
    found = real_store.find_words("tv", search="Fakes", order="highest")
    assert (found.words["term"][0], found.unlisted) == ("fake", "")
    assert real_store.find_words("tv", search="Zzyzx").unlisted == "zzyzx"


def test_words_are_filtered_and_ordered(real_store):
    pole = real_store.find_words("tv").poles[1]
    words = real_store.find_words("tv", pole=pole, origin="expanded", order="lowest").words
    assert words["score"].is_sorted() and words["score"].max() < 0
    assert set(words["origin"]) == {"expanded"}
    by_priority = real_store.find_words("tv", order="worth a review").words
    assert by_priority["term"][:5].equals(real_store.suggest("tv", 5)["term"])
    with pytest.raises(InputError, match="no order 'newest'"):
        real_store.find_words("tv", order="newest")


def test_a_seed_is_read_in_some_of_its_senses(real_store):
    readings = {reading.seed.term: reading for reading in real_store.seed_readings("tv")}
    reading = readings["professional"]
    assert set() < reading.taken < {sense.concept.id for sense in reading.entry.senses}
