"""What is worked out once, and used again for a later version or a second scoring."""

import pytest

from affectkg._support.repeated_work import keeping_readings
from affectkg.embeddings import affect_encoder
from affectkg.expansion import replaying
from affectkg.lexicons import caches

pytestmark = pytest.mark.usefixtures("real_resources")


def test_a_review_is_scored_without_replaying_the_run(store, monkeypatch):
    store.expand({"positive": ["crisp", "tender"], "negative": ["stale"]}, name="food", size=20)
    options = {"mode": "lexical", "reasoning": True}
    caches.forget(store.open("food").version)
    before = store.score("food", ["crisp", "delightful"], **options)["valence"]
    version = store.review("food", "crisp", "set", values=-0.5)

    monkeypatch.delattr(replaying, "rate_everything")
    after = store.score("food", ["crisp", "delightful"], **options)["valence"]
    caches.forget(version)
    assert after[0] < 0 < before[0]
    assert after[1] == pytest.approx(before[1])


def test_readings_are_kept_for_the_length_of_a_block():
    encoder = affect_encoder.AffectEncoder()
    with keeping_readings():
        first, *_ = [encoder.read([text]) for text in ("good", "bad", "fine", "poor")]
        assert encoder.read(["good"]) is first
    assert encoder.read(["good"]) is not first
