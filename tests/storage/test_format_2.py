"""A store and a backup of format 2 open whole. The JSON file has what was stored in them."""

import json

import pytest

from tests.storage.samples import SAMPLES, unpacked_store

RECORDED = json.loads((SAMPLES / "format-2.json").read_bytes())


@pytest.mark.parametrize("kind", ["folder", "backup"])
def test_every_version_keeps_its_hashes_values_and_reviews(kind, store, tmp_path):
    if kind == "backup":
        store.restore(SAMPLES / "format-2.nq.gz")
    else:
        unpacked_store("format-2", tmp_path)
    assert list(map(str, store.versions())) == list(RECORDED)
    for version in store.versions():
        recorded = RECORDED[str(version)]
        assert [version.content_hash, version.former_hash] == recorded["hashes"]
        found = store.open(version).graph.verify()
        assert (found.violations, found.content_hash) == ((), version.content_hash)
        values = store.query("word-values", lexicon=str(version))
        stored = {f"{term} {name}": value for term, name, value, *_ in values.rows()}
        assert stored == pytest.approx(recorded["values"])
        assert store.reviews(version)["term"].to_list() == recorded["reviews"]
    store.review("inn", "rude", "undo")
    assert store.explain("inn", "rude").entry == store.explain("inn@1", "rude").entry
