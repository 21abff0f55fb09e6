import shutil

import polars as pl
import pytest

from affectkg import ResourceError
from affectkg.embeddings.transformer import Transformer
from tests.knowledge.helpers import MOODS


def test_a_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setattr("affectkg.embeddings.transformer.find_spec", lambda _name: None)
    with pytest.raises(ResourceError, match=r"pip install .*\[transformers\]"):
        Transformer.named("distilbert/distilbert-base-uncased")


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["distilbert/distilbert-base-uncased", "google-bert/bert-base-uncased"]
)
def test_transformers_encode(real_resources, name):
    encoder = Transformer.named(name)
    glad, happy, engine = encoder.encode(["a glad child", "a happy child", "a rusty diesel engine"])
    assert glad @ happy > glad @ engine
    assert encoder.encode(["a glad child"])[0] == pytest.approx(glad, abs=1e-5)


@pytest.mark.slow
def test_a_run_with_a_transformers_folder(store, tmp_path):
    """One layer of a real model, so that all of WordNet is encoded in a minute."""
    from transformers import AutoModel, AutoTokenizer

    name, folder = "sentence-transformers/all-MiniLM-L6-v2", tmp_path / "one-layer"
    AutoModel.from_pretrained(name, num_hidden_layers=1).save_pretrained(folder)
    AutoTokenizer.from_pretrained(name).save_pretrained(folder)
    store.expand(MOODS, name="m", size=50, encoder=str(folder))
    good, bad = store.rate("m", ["truly wonderful", "truly dreadful"])["valence"]
    assert good > 0 > bad
    assert (
        store.query("resources").filter(pl.col("resource") == "encoder")["title"].item()
        == "one-layer"
    )
    shutil.rmtree(folder)
    with pytest.raises(ResourceError, match="Could not load one-layer"):
        store.rate("m", "truly odd")
