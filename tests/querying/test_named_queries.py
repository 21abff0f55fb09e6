"""The files in queries/."""

from dataclasses import replace
from decimal import Decimal

import pytest
import rdflib

import affectkg
from affectkg.core.lexicon import Entry, Origin, Sense, Value
from affectkg.querying.templates import named_queries
from affectkg.storage.database import Database
from tests import toy
from tests.toy import toy_lexicon

WORDNET = "http://wordnet-rdf.princeton.edu/pwn30/"
ILI = "http://ili.globalwordnet.org/ili/"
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
    "examples": ({}, "example", []),
    "from-seed": ({"seed": "Good"}, "term share", [("good", 1.0), ("fine", 0.5), ("dire", -0.3)]),
    "from-source": ({"source": "wordnet"}, "term share", [("dire", -0.8), ("fine", 0.5)]),
    "labels": ({}, "term", []),
    "link-coverage": (
        {},
        "entries with_conceptnet senses with_wordnet with_ili with_wikidata "
        "conceptnet_confirmed conceptnet_constructed wikidata_confirmed wikidata_constructed",
        [(5, 4, 7, 6, 6, 1, 1, 3, 1, 0)],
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
    "report": ({}, "pole", []),
    "resources": ({}, "resource version", [("vectors", "1"), ("wordnet", "1")]),
    "reviews": ({}, "review", []),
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
    "shares": ({"term": "dire"}, "share", []),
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
WORD_QUERIES = ("word", "search", "word-values")
"""Plain SPARQL cannot share a subquery, so each of these works out a word's value itself."""


def lexicon_without_word_values():
    """Propagated, with a word whose senses differ in weight, score and confidence."""

    def sense(concept, weight, score, confidence):
        value = Value(Origin.PROPAGATED, score, confidence, score, on_concept=True)
        return Sense(replace(concept, distance=1, nearest=nearest), weight, {"fear": value})

    lexicon = toy.propagated_lexicon()
    nearest = (lexicon.run.labels[0].key,)
    unrated = Sense(toy.THIN, 0.2, {})
    fine = Entry(
        "fine", (sense(toy.GOOD, 0.5, 0.1, 0.4), sense(toy.PENALTY, 0.3, 0.7, 0.6), unrated), {}
    )
    return replace(lexicon, entries=(*lexicon.entries, fine))


def exported(folder, lexicon):
    """Give a store with one lexicon, and its export as loaded by rdflib."""
    Database(folder / "store").add("toy", lexicon)
    store = affectkg.Store(folder / "store")
    store.export("toy", folder / "toy.ttl", with_private=True)
    return store, rdflib.Graph().parse(folder / "toy.ttl")


@pytest.fixture(scope="module")
def expanded(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("expanded"), toy_lexicon())


@pytest.fixture(scope="module")
def propagated(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("propagated"), lexicon_without_word_values())


def plain(term):
    if not isinstance(term, rdflib.Literal):
        return None if term is None else str(term)
    value = term.toPython()
    return float(value) if isinstance(value, Decimal) else value


def assert_engines_agree(store, graph, name, parameters):
    ours = store.query_table(name, parameters)
    theirs = graph.query(named_queries()[name].bind(parameters))
    assert [str(variable) for variable in theirs.vars] == ours.columns
    assert [tuple(map(plain, row)) for row in theirs] == [pytest.approx(row) for row in ours.rows]
    return ours.rows


@pytest.mark.parametrize("name", named_queries())
def test_a_query_gives_the_expected_rows_here_and_in_rdflib(name, expanded):
    store, graph = expanded
    parameters, columns, rows = CASES[name]
    found = store.query(name, **parameters).select(columns.split()).rows()
    assert found == [pytest.approx(row) for row in rows]
    assert_engines_agree(store, graph, name, parameters)


@pytest.mark.parametrize("name", [*WORD_QUERIES, "senses", "sense-values", "strongest"])
def test_the_engines_agree_on_a_propagated_lexicon(name, propagated):
    parameters = {"word": {"term": "fine"}, "senses": {"term": "fine"}, "search": {"text": "e"}}
    assert assert_engines_agree(*propagated, name, parameters.get(name, {}))


@pytest.mark.parametrize(
    "lexicon",
    [toy_lexicon(), toy.imported_lexicon(), toy.reviewed_lexicon(), lexicon_without_word_values()],
    ids=["expanded", "imported", "reviewed", "propagated"],
)
def test_every_query_gives_a_word_the_value_that_python_does(lexicon, tmp_path):
    Database(tmp_path).add("toy", lexicon)
    store = affectkg.Store(tmp_path)
    everything = store.query("word-values").rename({"value": "score"})
    for entry in lexicon.entries:
        expected = [
            pytest.approx((dimension, value.score, value.confidence))
            for dimension, value in sorted(entry.word_values.items())
        ]
        results = {
            "word": store.query("word", term=entry.term),
            "search": store.query("search", text=entry.term).filter(term=entry.term),
            "word-values": everything.filter(term=entry.term),
        }
        for name in WORD_QUERIES:
            assert results[name].select("dimension", "score", "confidence").rows() == expected, name


def test_unbalanced_shares_finds_a_value_that_does_not_add_up(toy_folder, toy_store):
    lexicon = toy_lexicon()
    lexicon.entries[1].values["valence"] = toy_lexicon(dire=-0.7).entries[1].values["valence"]
    Database(toy_folder).add("toy", lexicon)
    assert toy_store.query("unbalanced-shares").select("raw", "total").rows() == [(-0.7, -0.8)]


@pytest.fixture(scope="module")
def topical(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("topical"), toy.topical_lexicon())


def test_shares_unpacks_both_splits(topical):
    rows = assert_engines_agree(*topical, "shares", {"term": "curt"})
    shares = {(of, side, name): share for _, _, _, of, side, name, share, _ in rows}
    assert len(shares) == 16
    assert shares["score", "giver", "rude"] == -0.45
    assert shares["score", "giver", "seeds of bad with small shares"] == -0.05
    assert shares["score", "source", "examples"] == -0.1
    assert shares["relevance", "giver", "waiter"] == 0.7


@pytest.mark.parametrize(
    ("name", "parameters", "expected"),
    [
        ("from-seed", {"seed": "rude"}, [("rude", -1, 0, False), ("curt", -0.45, 0.09, False)]),
        ("from-seed", {"seed": "waiter"}, [("curt", 0, 0.7, False), ("waiter", 0, 0, False)]),
        ("from-seed", {"seed": "awful"}, [("curt", 0, 0, True)]),
        ("from-source", {"source": "vectors"}, [("curt", -0.5, 0.6)]),
        ("from-source", {"source": "wordnet"}, [("curt", 0, 0.19)]),
        ("from-source", {"source": "corpus"}, [("delay", -0.5, 0), ("curt", -0.2, 0)]),
    ],
)
def test_all_that_depends_on_a_seed_or_source_is_found(topical, name, parameters, expected):
    rows = assert_engines_agree(*topical, name, parameters)
    assert [(row[1], *row[5:]) for row in rows] == expected


def test_unbalanced_shares_checks_each_side_of_each_split(topical, tmp_path):
    assert assert_engines_agree(*topical, "unbalanced-shares", {}) == []
    lexicon = toy.topical_lexicon()
    values = lexicon.entries[0].senses[0].values
    curt = values["service"]
    values["service"] = replace(
        curt,
        split=replace(curt.split, sources=curt.relevance_split.sources),
        relevance_split=replace(curt.relevance_split, givers=curt.split.givers),
    )
    rows = assert_engines_agree(*exported(tmp_path, lexicon), "unbalanced-shares", {})
    assert [row[1:] for row in rows] == [
        pytest.approx((0.8, -0.9, "relevance", "giver")),
        pytest.approx((-0.9, 0.8, "score", "source")),
    ]


def test_labels_reports_and_reviews_are_in_reach(propagated, tmp_path):
    labels = assert_engines_agree(*propagated, "labels", {})
    assert labels == [("toy", None, "00000002-a", "fear", 0.9)]
    report = assert_engines_agree(*propagated, "report", {})
    assert report == [("toy", *toy.propagated_lexicon().run.report[0])]
    reviews = assert_engines_agree(*exported(tmp_path, toy.reviewed_lexicon()), "reviews", {})
    assert reviews == [("toy", 1, "set", "nice", None, "valence", -0.2)]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("strongest", {"limit": 7}),
        ("senses", {"term": "fine"}),
        ("link-coverage", {}),
        ("sense-values", {}),
        ("word-values", {}),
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
