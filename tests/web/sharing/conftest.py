import shutil

import pytest

import affectkg
from affectkg.storage.database import Database
from tests.toy import toy_lexicon
from tests.wordlist import add_words


@pytest.fixture(scope="module")
def folder(workbench_template, tmp_path_factory):
    """The usual store, with a few awkward words as `odd`, and `toy` with private data."""
    folder = shutil.copytree(workbench_template, tmp_path_factory.mktemp("served") / "store")
    words = {"café": 0.25, "żółć": -0.5, "😀": 1, "=1+1": 0.125, "-1+1": -1, "@sum(a1)": 0.75}
    add_words(folder, "odd", {"valence": words})
    Database(folder).add("toy", toy_lexicon())
    affectkg.Store(folder).review("toy", "dire", "accept", reason="A secret reason.")
    return folder
