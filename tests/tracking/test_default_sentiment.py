"""Which lexicon measures sentiment when the user names none."""

from pathlib import Path

import pytest

from affectkg.tracking import default_sentiment as choosing
from tests.tracking.corpora import dated
from tests.wordlist import add_words


@pytest.fixture
def copy_in_cache(monkeypatch):
    """Stand for the cache's copy, so that it is plain when that is taken."""
    copy = object()
    monkeypatch.setattr(choosing, "_copy_in_cache", lambda: copy)
    return copy


@pytest.mark.usefixtures("real_resources")
def test_the_stores_own_is_used_until_it_is_reviewed(store, copy_in_cache):
    tracking = store.track("sentiment", dated("An awful day."), mode="lexical")
    assert tracking.table["success"][0] < 0
    assert str(choosing.default_sentiment(store.state())) == "sentiment@1"
    store.review("sentiment", "awful", "set", values=1)
    assert choosing.default_sentiment(store.state()) is copy_in_cache


@pytest.mark.usefixtures("real_resources")
def test_another_lexicon_of_that_name_is_not_used(store, copy_in_cache):
    assert choosing.default_sentiment(store.state()) is copy_in_cache
    add_words(Path(store.location), "sentiment", {"valence": {"zorp": 0.5}})
    assert choosing.default_sentiment(store.state()) is copy_in_cache
    store.expand("sentiment", name="sentiment", size=60)
    assert choosing.default_sentiment(store.state()) is copy_in_cache
