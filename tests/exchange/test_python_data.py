"""rdflib graphs, data frames and plain data, in and out."""

import io

import pandas as pd
import polars as pl
import pytest
import rdflib

from affectkg import AffectWarning, InputError, Store
from affectkg.rdf.iris import BASE

AKG = rdflib.Namespace("https://w3id.org/affectkg/ontology#")
FOREIGN = """
@prefix ontolex: <http://www.w3.org/ns/lemon/ontolex#> .
@prefix marl: <http://www.gsi.upm.es/ontologies/marl/ns#> .
[] a ontolex:LexicalEntry ; ontolex:canonicalForm [ ontolex:writtenRep "süß"@de ] ;
   ontolex:sense [ marl:polarityValue 0.75 ] .
"""


def values(store, lexicon):
    return sorted(store.query("word-values", lexicon=lexicon)["term", "dimension", "value"].rows())


def test_a_graph_is_what_rdflib_reads_from_an_export(toy_store):
    export = io.BytesIO()
    toy_store.export("toy", export, with_private=True)
    graph = toy_store.graph("toy", with_private=True)
    assert set(graph) == set(rdflib.Graph().parse(data=export.getvalue()))
    assert len(graph.query("SELECT ?entry { ?root lime:entry ?entry . ?root akg:model [] }")) == 5


def test_private_data_and_the_base_are_as_in_an_export(toy_store, monkeypatch):
    with pytest.warns(AffectWarning, match="corpus sentences"):
        graph = toy_store.graph("toy", base="https://example.org/data")
    assert (None, AKG.attestation, None) not in graph
    assert (rdflib.URIRef("https://example.org/data/toy"), AKG.model, None) in graph
    assert not any(BASE in subject for subject in graph.subjects())
    monkeypatch.setenv("AFFECTKG_BASE", "https://example.org/data/")
    assert set(graph) < set(toy_store.graph("toy", with_private=True))


def test_the_hash_survives_rdflibs_spelling_of_numbers_and_times(toy_store, tmp_path):
    # rdflib makes "1" "1.0", this score "1.2345e-07", and the review's "Z" "+00:00".
    toy_store.review("toy", "dire", "set", values={"valence": 1.2345e-7}, reason='a "b"\t\u2028😀')
    graph = toy_store.graph("toy", base="https://example.org/", with_private=True)
    dataset = rdflib.Dataset()
    dataset.graph(rdflib.URIRef("urn:one")).parse(data=graph.serialize(format="nt"), format="nt")
    other = Store(tmp_path / "other")
    hashes = {other.import_lexicon(one, name="copy").content_hash for one in (graph, dataset)}
    assert hashes == {toy_store.versions()[-1].content_hash}


def test_a_real_lexicon_keeps_its_hash(real_store, store):
    version = store.import_lexicon(real_store.graph("tv"), name="copy")
    assert version.content_hash == real_store.open("tv").version.content_hash


def test_a_graph_is_validated(toy_store):
    graph = toy_store.graph("toy", with_private=True)
    assert repr(toy_store.validate(graph)) == repr(toy_store.validate("toy"))
    assert repr(toy_store.validate(graph)).startswith("<Report: conforms, ")
    for value in list(graph.subjects(AKG.confidence)):
        graph.set((value, AKG.confidence, rdflib.Literal(7.0)))
    report = toy_store.validate(graph)
    assert not report.conforms and len(report.violations) > 9 and len(repr(report)) < 80
    assert not toy_store.validate(rdflib.Graph()).conforms
    graph.add((rdflib.Literal("text"), AKG.score, rdflib.Literal(1)))
    with pytest.raises(InputError, match="not valid RDF"):
        toy_store.validate(graph)


def test_somebody_elses_graph_is_imported(store):
    store.import_lexicon(rdflib.Graph().parse(data=FOREIGN), name="de")
    assert values(store, "de") == [("süß", "valence", 0.75)]
    with pytest.raises(InputError, match="The graph"):
        store.import_lexicon(rdflib.Graph(), name="empty")


@pytest.mark.parametrize(
    "data",
    [
        pd.DataFrame({"word": ["naïve", "nan"], "valence": [9, 3], "notes": ["a", None]}),
        pd.Series({"naïve": 9, "nan": 3}, name="valence"),
        pl.DataFrame({"term": ["naïve", "nan"], "valence": [9, 3]}).lazy(),
        [pl.DataFrame({"term": [term], "valence": [n]}) for term, n in [("naïve", 9), ("nan", 3)]],
        {"naïve": 9, "nan": 3},
        {"naïve": {"valence": 9}, "nan": {"valence": 3}},
        [("naïve", 9), ("nan", 3)],
        [("naïve", "valence", 9), ("nan", "valence", 3)],
        [{"term": "naïve", "valence": 9}, {"term": "nan", "valence": 3}],
    ],
    ids=lambda data: type(data).__name__,
)
@pytest.mark.filterwarnings("ignore::affectkg.AffectWarning")
def test_frames_and_plain_data_are_imported(store, data):
    store.import_lexicon(data, name="given", scales="1..9", language="und")
    assert values(store, "given") == [("nan", "valence", -0.5), ("naïve", "valence", 1.0)]


def test_columns_and_scales_are_taken_as_lists(store):
    frame = pd.DataFrame({"term": ["glad"], "joy": [5], "V": [9], "other": [3]})
    scales = ["joy=0..10", "valence=1..9"]
    store.import_lexicon(frame, name="given", columns=["joy", "valence=V"], scales=scales)
    assert values(store, "given") == [("glad", "joy", 0.5), ("glad", "valence", 1.0)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([("good", 1), ("bad", "low")], "The data frame, line 3: 'low' is not a number"),
        ({"joy": ["glad"]}, "can be a term or a category"),
        (5, "Cannot import 5"),
    ],
)
def test_unfit_data_is_refused(store, data, message):
    with pytest.raises(InputError, match=message):
        store.import_lexicon(data, name="given")
