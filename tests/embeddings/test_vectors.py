import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

from affectkg import InputError
from affectkg.embeddings.vectors import default_vectors, file_vectors
from affectkg.knowledge.knowledge import load_knowledge
from tests.knowledge.helpers import MOODS


@pytest.mark.parametrize("kind", ["text", "text.gz", "binary", "glove", "numberbatch", "fasttext"])
def test_vector_files(real_resources, tmp_path, kind):
    path, words = tmp_path / f"vectors.{kind}", ["Good", "good", "ice_cream", "Paris"]
    if kind == "fasttext":
        model = FastText([words], vector_size=4, min_count=1, bucket=10, workers=1)
        save_facebook_model(model, str(path))
        table = model.wv[words]
    else:
        table, vectors = np.random.default_rng(0).normal(size=(4, 4)), KeyedVectors(4)
        vectors.add_vectors([("/c/en/" if kind == "numberbatch" else "") + w for w in words], table)
        vectors.save_word2vec_format(
            str(path), binary=kind == "binary", write_header=kind != "glove"
        )
    found = file_vectors(path).look_up(["good", "ice cream", "paris", "bad"])
    assert found[:3] == pytest.approx(
        table[1:] / np.linalg.norm(table[1:], axis=1, keepdims=True), abs=1e-5
    )
    assert not found[3].any()


def test_a_run_with_other_vectors(store, tmp_path):
    knowledge = load_knowledge()
    words = [knowledge.inventory.terms[word] for word in knowledge.space.common_words]
    vectors = KeyedVectors(40)
    vectors.add_vectors(words, default_vectors().look_up(words)[:, :40])
    vectors.save_word2vec_format(str(tmp_path / "small.bin"), binary=True)
    store.expand(MOODS, name="m", size=50, vectors=tmp_path / "small.bin")
    (tmp_path / "small.bin").unlink()
    good, bad = store.rate("m", ["wonderful", "dreadful"])["valence"]
    assert good > 0 > bad
    assert "Word vectors from small.bin" in store.query("resources")["title"]


@pytest.mark.parametrize(
    ("content", "message"), [("3 2\ngood 1 2\n", "cut off"), ("good 1 2\n", "only 1 common")]
)
def test_unusable_vector_files(store, tmp_path, content, message):
    (tmp_path / "vectors.txt").write_text(content)
    with pytest.raises(InputError, match=message):
        store.expand(MOODS, name="m", vectors=tmp_path / "vectors.txt")
