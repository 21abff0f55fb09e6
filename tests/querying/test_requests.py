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
from affectkg.storage.database import Database
from tests.toy import toy_lexicon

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
    assert sheet.body == "text\n'=1+1\n".encode("utf-8-sig")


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


def test_a_preview_is_a_page_of_plain_cells(toy_store, monkeypatch):
    sparql = f'SELECT ?x {{ VALUES ?x {{ 1 <{PUBLISHED}toy> "zły"@pl UNDEF 4 5 }} }}'
    preview = toy_store.preview_sparql(sparql, base=PUBLISHED, skip=1, most=3)
    assert preview.columns == ["x"] and not preview.is_graph
    assert preview.rows == [
        (Cell(f"{BASE}toy", is_iri=True, lexicon="toy"),),
        (Cell("zły", language="pl"),),
        (None,),
    ]
    assert (preview.counted, preview.is_counted_whole) == (6, True)
    monkeypatch.setattr("affectkg.querying.results.MOST_ROWS_COUNTED", 1)
    preview = toy_store.preview_sparql(sparql, base=PUBLISHED, most=2)
    assert (preview.counted, preview.is_counted_whole) == (3, False)


def test_only_what_has_a_page_is_given_a_lexicon(toy_folder, toy_store):
    Database(toy_folder).add("toy", toy_lexicon())
    entry = f"{PUBLISHED}toy/entry"
    terms = f'"dire"@en "absent"@en "dire" <{entry}/dire> <{entry}/absent> <{entry}/dire#absent>'
    sparql = f"SELECT ?x {{ VALUES ?x {{ {terms} }} }}"
    preview = toy_store.preview_sparql(sparql, base=PUBLISHED, most=9, lexicon="toy@1")
    assert [cell.lexicon for [cell] in preview.rows] == ["toy@1", None, None, "toy@1", None, None]


@pytest.mark.parametrize(
    "condition",
    [
        f'STRSTARTS(STR(?e), "{PUBLISHED}")',
        f'strstarts(str (?e), "{PUBLISHED}toy/entry/d")',
        'CONTAINS(STR(?e), "example.org") && !CONTAINS(STR(?e), "w3id")',
        'REGEX(STR(?e), "^https://example[.]org/")',
        f"STRLEN(STR(?e)) = {len(PUBLISHED + 'toy/entry/dire')}",
        f'?e = IRI(CONCAT("{PUBLISHED}", "toy/entry/", "dire"))',
        '?e = IRI("toy/entry/dire") && ?e = URI(STR(?e))',
        f'STRSTARTS(STR(?e), "{BASE}")',
        'STR(1) = "1" && "STR(" = CONCAT("S", "TR(")',
    ],
)
def test_what_is_shown_is_what_is_matched(toy_store, condition):
    pattern = '?e ontolex:canonicalForm/ontolex:writtenRep "dire"@en'
    sparql = f"SELECT ?e {{ {pattern} FILTER ({condition}) }}"
    found = answer(toy_store, sparql, results=SPREADSHEET).body.decode()
    assert found.split()[1:] == [f"{PUBLISHED}toy/entry/dire"]
