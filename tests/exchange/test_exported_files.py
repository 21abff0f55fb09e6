"""The files that `export` writes, and those that it leaves alone."""

import shutil

import polars as pl
import pyshacl
import pytest
import rdflib

from affectkg import InputError, Store
from affectkg._support import bundled


def test_an_export_does_not_replace_the_seed_file(toy_store, tmp_path):
    for _ in range(2):
        toy_store.export("toy", tmp_path / "toy.csv")
    (tmp_path / "toy.csv").write_text("positive,negative\ngood,bad\n")
    with pytest.raises(InputError, match="holds seeds of toy"):
        toy_store.export("toy", tmp_path / "toy.csv")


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


def test_a_seed_with_a_reviewed_sense_stays_a_seed(real_folder, tmp_path):
    store = Store(shutil.copytree(real_folder, tmp_path / "store"))
    sense = store.open("tv").entry("transparent").senses[0]
    store.review("tv", "transparent", "set", values=0.3, synset=sense.concept.id)
    store.export("tv", tmp_path / "words.csv", words=True)
    words = pl.read_csv(tmp_path / "words.csv")
    assert words.filter(term="transparent")["origin"].to_list() == ["seed"]


def test_a_failed_export_leaves_the_old_file(toy_store, tmp_path):
    (tmp_path / "out.ttl").write_text("mine")
    with pytest.raises(InputError, match="base"):
        toy_store.export("toy", tmp_path / "out.ttl", base="not an address")
    assert (tmp_path / "out.ttl").read_text() == "mine"
