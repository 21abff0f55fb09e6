"""Validating RDF files."""

import pytest
import rdflib

from affectkg import InputError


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
