import pytest
import rdflib

import affectkg
from affectkg import InputError
from affectkg.storage.database import Database
from affectkg.querying.templates import named_queries
from tests.toy import toy_lexicon

WORDNET, ILI = "http://wordnet-rdf.princeton.edu/pwn30/", "http://ili.globalwordnet.org/ili/"
# For each query: its parameters, some of its columns, and all of its rows on the toy lexicon.
CASES = {
    "attestations": ({"term": "fine"}, "synset sentence", [("00000005-a", "A fine thread.")]),
    "chain": (
        {"term": "dire"},
        "dimension seed channel share start relation end",
        [
            ("fear", "doom scrolling", "Similarity", 0.4, None, None, None),
            ("valence", "bad", "NeighbourSimilarity", -0.5, "dire", "similar", "bad"),
            ("valence", "good", "SeedPath", -0.3, "dire", "similar", "bad"),
            ("valence", "good", "SeedPath", -0.3, "good, fine", "antonym", "bad"),
        ],
    ),
    "disagreeing-senses": ({"dimension": "valence"}, "term lowest highest", [("fine", -0.5, 0.6)]),
    "from-seed": ({"seed": "Good"}, "term share", [("fine", 0.5), ("dire", -0.3)]),
    "from-source": ({"source": "wordnet"}, "term share", [("dire", -0.8), ("fine", 0.5)]),
    "link-coverage": (
        {},
        "entries with_conceptnet senses with_wordnet with_ili with_wikidata",
        [(5, 4, 7, 6, 6, 1)],
    ),
    "links": (
        {"term": "worse"},
        "wordnet ili conceptnet",
        [(f"{WORDNET}00000002-a", f"{ILI}i2", "http://api.conceptnet.io/c/en/bad")],
    ),
    "parameters": (
        {},
        "method parameter setting",
        [("toy", "senses", "all"), ("toy", "steps", "2.0")],
    ),
    "resources": ({}, "resource version", [("vectors", "1"), ("wordnet", "1")]),
    "search": ({"text": "oo", "limit": 5}, "term", [("doom scrolling",), ("good",)]),
    "seeds": (
        {"dimension": "valence"},
        "seed score synset",
        [("good", 1.0, "00000001-a"), ("bad", -1.0, "00000002-a")],
    ),
    "sense-values": (
        {"dimension": "fear"},
        "term value origin word_value pos synset ili",
        [
            ("doom scrolling", 0.8, "seed", 0.8, None, None, None),
            ("dire", 0.4, "expanded", 0.4, "adjective", "00000003-s", "i3"),
        ],
    ),
    "senses": (
        {"term": "fine"},
        "pos weight score",
        [("adjective", 0.5, 0.6), ("noun", 0.3, -0.5), ("adjective", 0.2, None)],
    ),
    "strongest": ({"sign": 1, "limit": 1}, "term dimension score", [("dire", "fear", 0.4)]),
    "synonyms": ({"term": "good"}, "synonym score", [("fine", 0.6)]),
    "synset": ({"synset": "00000001-a"}, "term score", [("fine", 0.6), ("good", 1.0)]),
    "unbalanced-shares": ({}, "value", []),
    "weak-evidence": ({"below": 0.5}, "term confidence", [("fine", 0.3)]),
    "word": ({"term": "dire"}, "dimension score", [("fear", 0.4), ("valence", -0.8)]),
    "word-values": (
        {"dimension": "fear"},
        "term value origin",
        [("doom scrolling", 0.8, "seed"), ("dire", 0.4, "expanded")],
    ),
}
COUNT = "SELECT (COUNT(*) AS ?n) WHERE { ?entry a ontolex:LexicalEntry }"


@pytest.mark.parametrize("name", named_queries())
def test_named_query_here_and_in_another_engine(name, toy_store, tmp_path):
    parameters, columns, rows = CASES[name]
    result = toy_store.query(name, **parameters)
    assert result.select(columns.split()).rows() == rows
    toy_store.export("toy", tmp_path / "toy.ttl", with_private=True)
    graph = rdflib.Graph().parse(tmp_path / "toy.ttl")
    assert len(graph.query(named_queries()[name].bind(parameters))) == len(rows)


def test_unbalanced_shares_finds_a_value_that_does_not_add_up(toy_folder, toy_store):
    lexicon = toy_lexicon()
    lexicon.entries[1].values["valence"] = toy_lexicon(dire=-0.7).entries[1].values["valence"]
    Database(toy_folder).add("toy", lexicon)
    assert toy_store.query("unbalanced-shares").select("raw", "total").rows() == [(-0.7, -0.8)]


def test_parameters_as_people_type_them(toy_store):
    assert toy_store.query("synset", synset="3-A")["term"].unique().item() == "dire"
    assert len(toy_store.query("from-source", source="WordNet")) == 2
    query = "ASK { VALUES $entry { <urn:example> } $entry a ontolex:LexicalEntry }"
    assert toy_store.query(query, entry="https://w3id.org/affectkg/lexicon/toy/entry/dire").item()


def test_a_parameter_stays_text(toy_store):
    assert toy_store.query("word", term='x"@en "dire"@en } #\\').is_empty()


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("word", {}, "needs the parameter 'term'"),
        ("word", {"trem": "x"}, "Did you mean 'term'"),
        ("strongest", {"sign": "up"}, "must be a number"),
        ("strongest", {"limit": "1 OFFSET 2"}, "whole number"),
        ("strongest", {"dimension": "Positive"}, "no dimension 'positive'"),
        ("ASK { ?s a foo:Bar }", {}, "prefix is not declared"),
        ("strongets", {}, "Did you mean 'strongest'"),
        ("missing.rq", {}, "Cannot read missing.rq"),
        ("SELECT * WHERE {", {}, "not a valid SELECT"),
        ("SELECT * FROM <urn:g> WHERE {", {}, "not a valid SELECT"),
        ("DROP ALL", {}, "not a valid SELECT"),
        ("ASK " + "{" * 20_000 + "}" * 20_000, {}, "nests"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_mistakes_are_named(toy_store, name, parameters, message):
    with pytest.raises(InputError, match=message):
        toy_store.query(name, **parameters)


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


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("strongest", {"limit": 7}),
        ("senses", {"term": "fine"}),
        ("link-coverage", {}),
        ("sense-values", {}),
    ],
)
def test_many_lexicons_give_the_same_rows_apart_as_together(tmp_path, name, arguments):
    for number in range(5):
        Database(tmp_path).add(f"toy{number}", toy_lexicon(dire=-0.5 - number / 10))
    store = affectkg.Store(tmp_path)
    apart = store.query(name, lexicon=store.list()["name"].to_list(), **arguments)
    together = store.query(name, **arguments)
    assert apart.drop("lexicon", "term", strict=False).equals(
        together.drop("lexicon", "term", strict=False)
    )
