import pytest

from affectkg import Store
from affectkg.core.model import Dimension, Model
from tests.tracking.corpora import NEWS
from tests.wordlist import WORDS, add_words


@pytest.fixture
def track(words_store):
    def run(texts=NEWS, **choices):
        return words_store.track(
            "words", texts, **{"sentiment": "words", "period": "week"} | choices
        )

    return run


@pytest.fixture(scope="session")
def aspects_folder(real_resources, tmp_path_factory):
    """A store with three plain dimensions in `aspects`, and valence in `words`."""
    folder = tmp_path_factory.mktemp("aspects")
    words = {
        "service": {"friendly": 1, "rude": -1},
        "comfort": {"roomy": 1, "cramped": -1},
        "price": {"cheap": 1, "overpriced": -1},
    }
    model = Model(tuple(Dimension(name, "good", "bad") for name in words))
    add_words(folder, "aspects", words, model)
    add_words(folder, "words", {"valence": WORDS})
    return folder


@pytest.fixture(scope="session")
def aspects_store(aspects_folder):
    return Store(aspects_folder)
