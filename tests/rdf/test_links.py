"""Joins with outside data work in either spelling of ILI ids and synsets."""

import pyoxigraph as ox
import pytest

from affectkg.rdf.vocabulary import PREFIXES
from tests.rdf.test_consistency import released_store

pytestmark = pytest.mark.filterwarnings("ignore:Left out as private")

SPELLINGS = [
    "http://ili.globalwordnet.org/ili/i2",
    "http://globalwordnet.org/ili/i2",
    "http://wordnet-rdf.princeton.edu/pwn30/00000002-a",
    "http://wordnet-rdf.princeton.edu/wn30/00000002-a",
]
JOIN = "SELECT ?id {{ ?concept wn:ili|skos:exactMatch <{}> ; skos:notation ?id }}"


@pytest.mark.parametrize("link", SPELLINGS)
def test_each_spelling_finds_the_concept_once(toy_store, tmp_path, link):
    assert toy_store.query(JOIN.format(link))["id"].to_list() == ["00000002-a"]
    for store in (toy_store, released_store(tmp_path / "released", "format-1")):
        store.export("toy", tmp_path / "toy.nt")
        lines = (tmp_path / "toy.nt").read_text("utf-8").splitlines()
        assert len(lines) == len(set(lines))
        exported = ox.Store()
        exported.load(path=tmp_path / "toy.nt")
        rows = exported.query(JOIN.format(link), prefixes=PREFIXES)
        assert [row["id"].value for row in rows] == ["00000002-a"]


def test_the_links_agree_with_cili(real_store, reference):
    lines = (reference / "data/cili/ili-map-pwn30.tab").read_text().splitlines()
    pairs = real_store.query(
        """SELECT ?ili ?synset {
          ?concept skos:exactMatch ?first, ?second
          BIND (STRAFTER(STR(?first), "http://globalwordnet.org/ili/") AS ?ili)
          BIND (STRAFTER(STR(?second), "http://wordnet-rdf.princeton.edu/wn30/") AS ?synset)
          FILTER (?ili != "" && ?synset != "")
        }"""
    ).rows()
    assert len(pairs) == len(real_store.query("SELECT * { ?concept wn:ili ?ili }"))
    assert any(synset.endswith("-s") for _, synset in pairs)
    assert set(pairs) <= {tuple(line.split("\t")) for line in lines}
