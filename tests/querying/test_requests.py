"""What the endpoint and the query page ask of `Store`."""

import json

import pytest

from affectkg.core.sparql_results import (
    SPREADSHEET,
    Cell,
    NoAcceptableFormatError,
    ResultTooLargeError,
)
from affectkg.rdf.iris import BASE

PUBLISHED = "https://example.org/data/"
FORM = f"SELECT ?form {{ <{PUBLISHED}toy/entry/dire> ontolex:canonicalForm ?form }}"
EVERYTHING = "SELECT * { ?s ?p ?o }"


def answer(store, sparql, *, results="json", graphs="nt", **dataset):
    return store.answer_sparql(sparql, base=PUBLISHED, results=results, graphs=graphs, **dataset)


def test_iris_are_under_the_base_in_the_request_and_in_the_answer(toy_store):
    media_type, body = answer(toy_store, FORM, default_graphs=[f"{PUBLISHED}toy/version/1"])
    [row] = json.loads(body)["results"]["bindings"]
    assert media_type == "application/sparql-results+json"
    assert row["form"]["value"].startswith(f"{PUBLISHED}toy/entry/dire")


def test_the_format_follows_the_kind_of_result(toy_store):
    entries = "CONSTRUCT WHERE { ?root lime:entry ?entry }"
    assert answer(toy_store, entries, results=None).body.count(b" .\n") == 5
    with pytest.raises(NoAcceptableFormatError):
        answer(toy_store, entries, graphs=None)
    sheet = answer(toy_store, 'SELECT ("=1+1" AS ?text) {}', results=SPREADSHEET)
    assert sheet.body == b"text\n'=1+1\n"


@pytest.mark.parametrize("results", ["json", SPREADSHEET])
def test_a_result_past_the_limit_is_refused(toy_store, monkeypatch, results):
    monkeypatch.setattr("affectkg.querying.results.MAX_RESULT_BYTES", 1000)
    with pytest.raises(ResultTooLargeError):
        answer(toy_store, EVERYTHING, results=results)


def test_the_public_view_answers_without_private_data(toy_store, tmp_path, monkeypatch):
    monkeypatch.setenv("AFFECTKG_CACHE", str(tmp_path / "cache"))
    assert b"A fine thread." in answer(toy_store, EVERYTHING).body
    public = answer(toy_store.public(), EVERYTHING).body
    assert b"dire" in public and b"A fine thread." not in public


def test_a_preview_has_plain_cells_and_stops_early(toy_store):
    sparql = f'SELECT ?x {{ VALUES ?x {{ <{PUBLISHED}toy> "zły"@pl UNDEF 4 }} }}'
    preview = toy_store.preview_sparql(sparql, base=PUBLISHED, most=3)
    assert preview.columns == ["x"] and not preview.is_graph
    assert preview.rows == [
        (Cell(f"{BASE}toy", is_iri=True),),
        (Cell("zły", language="pl"),),
        (None,),
    ]
