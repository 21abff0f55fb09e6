"""A user's own queries and parameters."""

import pytest

from affectkg import InputError
from affectkg.storage.database import Database
from tests.toy import toy_lexicon

COUNT = "SELECT (COUNT(*) AS ?n) WHERE { ?entry a ontolex:LexicalEntry }"


def test_parameters_as_people_type_them(toy_store):
    assert toy_store.query("synset", synset="3-A")["term"].unique().item() == "dire"
    assert len(toy_store.query("from-source", source="WordNet")) == 2
    query = "ASK { VALUES $entry { <urn:example> } $entry a ontolex:LexicalEntry }"
    assert toy_store.query(
        query, {"entry": "https://w3id.org/affectkg/lexicon/toy/entry/dire"}
    ).item()


def test_a_parameter_stays_text(toy_store):
    assert toy_store.query("word", term='x"@en "dire"@en } #\\').is_empty()


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("word", {}, "needs the parameter 'term'"),
        ("word", {"trem": "x"}, "Did you mean 'term'"),
        ("word", {"term": ["dire", "calm"]}, "takes one value"),
        ("strongest", {"sign": "up"}, "must be a number"),
        ("strongest", {"limit": "1 OFFSET 2"}, "whole number"),
        ("strongest", {"dimension": "Positive"}, "no dimension 'positive'"),
        ("strongets", {}, "Did you mean 'strongest'"),
        ("missing.rq", {}, "Cannot read missing.rq"),
        ("ASK " + "{" * 20_000 + "}" * 20_000, {}, "nests"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_mistakes_are_named(toy_store, name, parameters, message):
    with pytest.raises(InputError, match=message):
        toy_store.query(name, parameters)


def test_plain_queries_see_current_versions_and_graph_sees_all(toy_folder, toy_store):
    Database(toy_folder).add("other", toy_lexicon())
    assert toy_store.query(COUNT).item() == 10
    Database(toy_folder).add("toy", toy_lexicon(dire=-0.7))
    assert toy_store.query(COUNT).item() == 10
    assert toy_store.query(COUNT, lexicon=["toy", "toy@2"]).item() == 5
    twice = "ASK { { SELECT ?s ?p ?o { ?s ?p ?o } GROUP BY ?s ?p ?o HAVING (COUNT(*) > 1) } }"
    assert toy_store.query(twice).item() is False
    assert len(toy_store.query("SELECT ?g { GRAPH ?g { ?root a lime:Lexicon } }")) == 3
    assert toy_store.query("word", term="dire", lexicon="toy@1")["score"][1] == -0.8
    assert toy_store.query("word", term="dire", lexicon="toy")["score"][1] == -0.7
    first = COUNT.replace("WHERE", "FROM <https://w3id.org/affectkg/lexicon/toy/version/1> WHERE")
    assert toy_store.query(first).item() == 5


@pytest.mark.parametrize(
    "spelling",
    ["SERVICE <{}>", "service<{}>", "SERVICEx:", "sErViCe SILENT <{}>", "\\u0053ERVICE <{}>"],
)
def test_service_is_refused_however_it_is_spelt(toy_store, web, spelling):
    address = f"{web.address}/sparql"
    with pytest.raises(InputError):
        toy_store.query(
            f"PREFIX x: <{address}> ASK {{ {spelling.format(address)} {{ ?s ?p ?o }} }}"
        )
    assert web.requests == []


def test_service_and_from_are_ordinary_words_elsewhere(toy_store):
    query = 'SELECT ?service { ?from prov:wasDerivedFrom ?o BIND ("service" AS ?service) } LIMIT 1'
    assert toy_store.query(query).item() == "service"


def test_construct_gives_triples(toy_store):
    result = toy_store.query("CONSTRUCT WHERE { ?root lime:entry ?entry }")
    assert result.shape == (5, 3)


def test_whole_and_fractional_numbers_share_a_column(toy_store):
    assert toy_store.query("SELECT ?x { VALUES ?x { 1 2.5 } }")["x"].to_list() == [1, 2.5]


def test_a_query_may_be_one_very_long_word(toy_store):
    word = "a" * 900_000
    assert toy_store.query(f'SELECT (STRLEN("{word}") AS ?length) {{}}').item() == len(word)
