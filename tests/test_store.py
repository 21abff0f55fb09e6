"""The Python API."""

import polars as pl
import pyshacl
import pytest
import rdflib

import affectkg
from affectkg import AffectWarning, InputError
from affectkg._support import bundled


def test_rate_keeps_order_and_spelling_and_ranks_weak_terms(real_store):
    terms = ["Dependable", "table", None, "shoddy", "fake", "table", "clickbaity nonsense", ""]
    rated = real_store.rate("tv", terms)
    assert rated.schema == {"term": pl.String, "desirability": pl.Float64}
    assert rated["term"].to_list() == terms
    good, table, none, shoddy, fake, again, outside, empty = rated["desirability"]
    assert good > table > shoddy > fake == -1
    assert (again, none, empty) == (table, None, None)
    assert 0 < abs(table) < 0.3 and outside < 0
    assert good == real_store.query("word", term="dependable")["score"].item()


def test_a_terms_value_does_not_depend_on_the_other_rows(real_store):
    terms = [f"{how} {what}" for how in ("unwatchably", "oddly", "so") for what in ("dull", "fun")]
    others = [f"phrase number {number}" for number in range(40)]
    beside = real_store.rate("tv", [*others, *terms]).rows()[len(others) :]
    assert real_store.rate("tv", terms).rows() == beside
    assert real_store.rate("tv", terms[0]).rows() == beside[:1]


def test_rate_synsets_and_senses(real_store):
    with pytest.warns(AffectWarning, match="99999999-n"):
        rated = real_store.rate("tv", synsets=["02465519-a", "02465519-s", "99999999-n"])
    first, second, missing = rated["desirability"]
    assert first == second > 0.5 and missing is None
    senses = real_store.rate("tv", ["offensive"] * 2, synsets=["01628302-a", "00980038-n"])
    insult, attack = senses["desirability"]
    assert insult == -1 and attack > -0.3
    with pytest.warns(AffectWarning, match="rude 01148283-a"):
        assert real_store.rate("tv", "rude", synsets="01148283-a")["desirability"].item() is None


def test_rate_sees_through_marks_and_negation(real_store):
    terms = ["rude", "#rude", "Rude!", "wasn't rude", "isn't reliable", float("nan")]
    rude, tagged, shouted, not_rude, unreliable, blank = real_store.rate("tv", terms)[
        "desirability"
    ]
    assert rude == tagged == shouted < 0 < not_rude
    assert unreliable < 0 and blank is None


def test_a_seed_keeps_its_usual_sense(store):
    version = store.expand(bundled.DATA / "examples/airline.csv", name="air", size=20)
    assert "02057829-a" in store.query("seeds", lexicon=version)["synset"]  # safe: free from danger


def test_desired_seeds_alone_do_not_favour_their_opposites(store):
    store.expand({"desired": ["kind", "friendly", "nice"]}, name="d", size=20)
    courteous, rude, awful = store.rate("d", ["courteous", "rude", "awful"])["desirability"]
    assert courteous > 0.5 and max(rude, awful) < 0.4


def test_an_export_does_not_replace_the_seed_file(toy_store, tmp_path):
    for _ in range(2):
        toy_store.export("toy", tmp_path / "toy.csv")
    (tmp_path / "toy.csv").write_text("positive,negative\ngood,bad\n")
    with pytest.raises(InputError, match="holds seeds of toy"):
        toy_store.export("toy", tmp_path / "toy.csv")


def test_explain_reads_as_a_tree(toy_store):
    lines = str(toy_store.explain("toy", " Dire")).splitlines()
    assert lines[0] == '"dire" in toy@1'
    assert "fear +0.40 (unease, confidence 90%)" in lines[2]
    assert [line.lstrip("│├└─ ") for line in lines[7:13]] == [
        '-0.30 is linked to the seed "good" (positive)',
        '"dire" is similar to "bad" (WordNet edge 7)',
        '"bad" is the opposite of "good, fine" (WordNet)',
        "-0.31 all the smaller shares of the seeds together",
        "+0.01 baseline, which puts ordinary words at zero",
        "-1.10 in all, which is -0.80 on the scale",
    ]


def test_the_table_of_an_explanation_adds_up(real_store):
    parts = real_store.explain("tv", "dependable").table().to_frame()
    totals = parts.group_by("synset", "raw_score").agg(pl.col("share").sum())
    assert totals["share"].to_list() == pytest.approx(totals["raw_score"].to_list())


@pytest.mark.parametrize(
    ("asked", "term"), [("worse", "bad"), ("fines", "fine"), ("doom-scrolling", "doom scrolling")]
)
def test_explain_finds_other_forms(toy_store, asked, term):
    assert toy_store.explain("toy", asked).entry.term == term


def test_explain_says_what_it_lacks(toy_store):
    with pytest.raises(InputError, match="Did you mean 'doom scrolling'"):
        toy_store.explain("toy", "doom scroling")
    with pytest.raises(InputError, match="no version 'toy@2'"):
        toy_store.explain("toy@2", "dire")


def test_an_export_conforms_under_stock_pyshacl(real_store, tmp_path):
    real_store.export("tv", tmp_path / "tv.ttl", base="https://example.org/data")
    graph = rdflib.Graph().parse(tmp_path / "tv.ttl")
    assert len(graph) == real_store.list()["triples"].item()
    assert all(subject.startswith("https://example.org/data/tv") for subject in graph.subjects())
    assert pyshacl.validate(graph, shacl_graph=str(bundled.SHAPES))[0]
    assert real_store.query("unbalanced-shares").is_empty()


def test_csv_exports(toy_store, tmp_path):
    toy_store.export("toy", tmp_path / "senses.csv")
    toy_store.export("toy", tmp_path / "words.txt", format="csv", words=True)
    senses, words = pl.read_csv(tmp_path / "senses.csv"), pl.read_csv(tmp_path / "words.txt")
    assert senses.filter(term="fine")["value"].to_list() == [0.6, -0.5]
    assert words.filter(term="fine")["value"].to_list() == [0.16]


def test_a_failed_export_leaves_the_old_file(toy_store, tmp_path):
    (tmp_path / "out.ttl").write_text("mine")
    with pytest.raises(InputError, match="base"):
        toy_store.export("toy", tmp_path / "out.ttl", base="not an address")
    assert (tmp_path / "out.ttl").read_text() == "mine"


def test_validation_looks_inside_named_graphs(toy_store, tmp_path):
    toy_store.export("toy", tmp_path / "toy.ttl")
    triples = rdflib.Graph().parse(tmp_path / "toy.ttl").serialize(format="nt")
    (tmp_path / "toy.trig").write_text(f"<urn:g> {{ {triples.replace('-0.8', '-8')} }}")
    report = toy_store.validate(tmp_path / "toy.trig")
    assert not report.conforms
    assert report.nodes_checked == toy_store.validate("toy").nodes_checked > 50


def test_validation_fetches_no_remote_context(toy_store, tmp_path, web):
    (tmp_path / "x.jsonld").write_text(f'{{"@context": "{web.address}/context", "@id": "urn:a"}}')
    with pytest.raises(InputError):
        toy_store.validate(tmp_path / "x.jsonld")
    assert web.requests == []


def test_resources_from_python(real_resources, tmp_path):
    def present():
        return set(affectkg.list_resources().filter(present="yes")["name"])

    (tmp_path / "links.tsv").write_text("ili\twikidata\ni76310\tQ101\n")
    affectkg.add_resource("wikidata", str(tmp_path / "links.tsv"))
    with_links = present()
    affectkg.remove_resource("wikidata")
    assert with_links - present() == {"wikidata"}
    assert "Princeton WordNet" in affectkg.verify_resources()
