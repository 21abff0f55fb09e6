import pytest

from tests.tracking.corpora import NEWS


@pytest.fixture
def track(words_store):
    def run(texts=NEWS, **choices):
        return words_store.track(
            "words", texts, **{"sentiment": "words", "period": "week"} | choices
        )

    return run
