import io
import zipfile

import pytest

from affectkg import InputError
from affectkg.scoring.saving import scorer_from_bytes, scorer_to_bytes

TEXTS = ["A grim and rude, but cheerful show.", "The waiter was never boring."]


def assert_same_when_saved(scorer):
    content = scorer_to_bytes(scorer)
    read = scorer_from_bytes(content)
    assert repr(read) == repr(scorer)
    assert read.explain(TEXTS) == scorer.explain(TEXTS)
    return content


@pytest.mark.parametrize("lexicon", ["wheel", "glass"])
def test_a_model_of_emotions(words_store, lexicon):
    assert_same_when_saved(words_store.scorer(lexicon))


def test_the_contextual_mode(real_store):
    assert_same_when_saved(real_store.scorer("tv"))


@pytest.mark.slow
def test_the_votes_of_examples_are_kept_and_their_texts_are_not(store):
    examples = [
        (f"The {person} {deed} at Zyxwick.", label)
        for person in ("waiter", "host", "barman", "manager", "porter", "clerk")
        for deed, label in (("ignored us", "bad"), ("smiled at us", "good"), ("left", "bad"))
    ]
    seeds = {"service": {"good": ["attentive", "polite"], "bad": ["rude", "slow"]}}
    store.expand(seeds, name="taught", examples=examples, size=100)
    scorer = store.scorer("taught")
    assert scorer.voting
    with zipfile.ZipFile(io.BytesIO(assert_same_when_saved(scorer))) as archive:
        assert b"at zyxwick" not in b"".join(map(archive.read, archive.namelist())).lower()


def test_a_damaged_file(words_store):
    with pytest.raises(InputError, match="damaged"):
        scorer_from_bytes(scorer_to_bytes(words_store.scorer("words"))[:-100])
