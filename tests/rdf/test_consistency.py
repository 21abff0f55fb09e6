"""What affectkg writes keeps the domains, ranges and disjointness of the vocabularies it uses."""

import tarfile
from collections import defaultdict
from dataclasses import replace
from itertools import product
from pathlib import Path

import owlrl
import pyoxigraph as ox
import pytest
import rdflib
from rdflib import OWL, RDF, RDFS, URIRef

from affectkg import Store
from affectkg._support import bundled
from affectkg.core.model import Seed
from affectkg.core.reviews import Decision, Verdict
from affectkg.rdf import reader
from affectkg.rdf.vocabulary import PREFIXES, PROV
from affectkg.storage.database import Database
from tests.rdf.test_ontology import ONTOLOGY, OUTSIDE
from tests.toy import propagated_lexicon, reviewed_lexicon, toy_lexicon

pytestmark = pytest.mark.filterwarnings("ignore:Left out as private")

SAMPLES = Path(__file__).parents[1] / "stores"
TIME = "2027-01-01T00:00:00Z"
# What the outside vocabularies require of the terms that could be misused.
SUBCLASSES = {
    "prov:Entity": "marl:Opinion onyx:EmotionSet",
    "prov:Activity": "marl:SentimentAnalysis onyx:EmotionAnalysis",
    "prov:Agent": "prov:SoftwareAgent",
    "skos:Concept": "ontolex:LexicalConcept",
    "void:Dataset": "lime:Lexicon void:Linkset",
    "nif:String": "nif:Context nif:Phrase nif:Sentence",
}
DOMAINS = {
    "prov:Entity": "prov:wasDerivedFrom prov:wasGeneratedBy prov:wasRevisionOf "
    "prov:qualifiedDerivation prov:generatedAtTime prov:specializationOf",
    "prov:Activity": "prov:used prov:wasInformedBy prov:wasAssociatedWith prov:endedAtTime",
    "prov:Derivation": "prov:entity",
    "ontolex:LexicalEntry": "ontolex:sense ontolex:canonicalForm ontolex:otherForm ontolex:denotes",
    "ontolex:LexicalSense": "ontolex:isLexicalizedSenseOf",
    "ontolex:LexicalConcept": "wn:partOfSpeech",
    "ontolex:Form": "ontolex:writtenRep",
    "skos:Concept": "skos:exactMatch skos:closeMatch skos:relatedMatch wn:ili",
    "lime:Lexicon": "lime:entry lime:language",
    "vartrans:ConceptualRelation": "vartrans:source vartrans:target vartrans:category",
    "marl:Opinion": "marl:hasPolarity marl:polarityValue",
    "marl:SentimentAnalysis": "marl:minPolarityValue marl:maxPolarityValue",
    "onyx:EmotionSet": "onyx:hasEmotion",
    "onyx:Emotion": "onyx:hasEmotionIntensity onyx:hasEmotionCategory",
    "dcat:Dataset": "dcat:distribution",
    "dcat:Distribution": "dcat:downloadURL dcat:mediaType",
    "void:Dataset": "void:triples void:entities void:subset void:dataDump",
    "void:Linkset": "void:linkPredicate void:subjectsTarget void:objectsTarget",
    "nif:Context": "nif:isString",
    "nif:String": "nif:anchorOf nif:beginIndex nif:endIndex nif:referenceContext",
}
RANGES = {
    "prov:Entity": "prov:used prov:wasDerivedFrom prov:wasRevisionOf prov:entity "
    "prov:specializationOf",
    "prov:Activity": "prov:wasGeneratedBy prov:wasInformedBy",
    "prov:Agent": "prov:wasAssociatedWith",
    "ontolex:LexicalEntry": "lime:entry",
    "ontolex:LexicalSense": "ontolex:sense",
    "ontolex:LexicalConcept": "ontolex:isLexicalizedSenseOf vartrans:source vartrans:target",
    "marl:Opinion": "marl:hasOpinion",
    "onyx:EmotionSet": "onyx:hasEmotionSet",
    "onyx:Emotion": "onyx:hasEmotion",
    "onyx:EmotionCategory": "onyx:hasEmotionCategory",
    "dcat:Dataset": "dcat:dataset",
    "nif:Context": "nif:referenceContext",
}


def term(name):
    prefix, _, local = name.partition(":")
    return URIRef(PREFIXES[prefix] + local)


def steered_lexicon():
    """Give the toy lexicon with a seed from a review, and an edge that a review blocked."""
    lexicon = toy_lexicon()
    decisions = (
        Decision(Verdict.SET, "fine", scores={"valence": 0.3}, number=1, time=TIME),
        Decision(Verdict.BLOCK, "dire", "00000003-s", other="00000002-a", number=2, time=TIME),
    )
    run = replace(
        lexicon.run,
        seeds=lexicon.run.seeds | {Seed("fine", "valence", 0.3, review=1): 0.1},
        blocked={2: ("00000003-s", "00000002-a")},
    )
    return replace(lexicon, run=run, decisions=decisions)


def published(store, lexicons, folder):
    """Gather the RDF of every document of a site."""
    store.publish(lexicons, folder, base="https://example.org/")
    graph = rdflib.Graph()
    for path in folder.rglob("*.ttl"):
        if path.parent.name not in ("-", "models") or path.name == "void.ttl":
            graph.parse(path)
    return graph


@pytest.fixture(scope="module")
def written(real_resources, tmp_path_factory):
    """Exports, a site with its VoID and DCAT, and scored texts in NIF."""
    folder = tmp_path_factory.mktemp("written")
    store = Store(folder / "store")
    lexicons = {"a": steered_lexicon(), "b": reviewed_lexicon(), "c": propagated_lexicon()}
    for name, lexicon in lexicons.items():
        Database(folder / "store").add(name, lexicon)
    store.review("a", "dire", "reject")
    graph = published(store, list(lexicons), folder / "site")
    for name in lexicons:
        store.export(name, folder / "export.ttl", base="https://example.org/", with_private=True)
        graph.parse(folder / "export.ttl")
    store.score("a", ["Not good, and doom scrolling."], out=folder / "texts.ttl", mode="lexical")
    return graph.parse(folder / "texts.ttl")


def released_store(folder, sample):
    with tarfile.open(SAMPLES / f"{sample}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return Store(folder / "store")


def faults(graph):
    """List the nodes that are both activity and entity, or lack the class that a link needs."""
    schema = rdflib.Graph() + ONTOLOGY
    for kind, table in (
        (RDFS.subClassOf, SUBCLASSES),
        (RDFS.domain, DOMAINS),
        (RDFS.range, RANGES),
    ):
        for general, names in table.items():
            for name in names.split():
                schema.add((term(name), kind, term(general)))
    stated = defaultdict(set)
    for node, kind in graph.subject_objects(RDF.type):
        stated[node].update(schema.transitive_objects(kind, RDFS.subClassOf))
    needed = defaultdict(set)
    for kind, place in ((RDFS.domain, 0), (RDFS.range, 2)):
        for predicate, general in schema.subject_objects(kind):
            for triple in graph.triples((None, predicate, None)):
                needed[triple[place]].update(schema.transitive_objects(general, RDFS.subClassOf))
    entity, activity = term("prov:Entity"), term("prov:Activity")
    return {
        node
        for node, classes in stated.items()
        # Anything but an activity may be an entity without saying so.
        if needed[node] - classes - {entity} or {entity, activity} <= needed[node] | classes
    }


def test_all_that_is_written_is_consistent(written):
    assert faults(written) == set()


def test_a_steered_run_is_read_back(tmp_path):
    version = Database(tmp_path).add("toy", steered_lexicon())
    run = reader.read_run(Database(tmp_path).snapshot().root(version).node(PROV.wasGeneratedBy))
    assert run.blocked == steered_lexicon().run.blocked
    assert {(seed.term, seed.pos, seed.review) for seed in run.seeds} >= {
        ("fine", "", 1),
        ("bad", "a", 0),
    }


def test_a_store_of_format_1_exports_consistent_triples(tmp_path):
    def about_reviews(path):
        quads = ox.parse(path.read_bytes(), ox.RdfFormat.N_TRIPLES)
        lines = (f"{q.triple} ." for q in quads if "/entry/" not in str(q.triple))
        return rdflib.Graph().parse(data="\n".join(lines), format="nt")

    store = released_store(tmp_path, "format-1-reviewed")
    store.export("hotel", tmp_path / "export.nt")
    assert faults(about_reviews(tmp_path / "export.nt")) == set()

    store.import_lexicon(tmp_path / "export.nt", name="copy")
    snapshot = Database(tmp_path / "store").snapshot()
    old, new = (
        reader.read_run(snapshot.root(snapshot.catalog.find(name)).node(PROV.wasGeneratedBy))
        for name in ("hotel", "copy")
    )
    assert old.blocked and old == new
    assert [seed.review for seed in old.seeds] == [seed.review for seed in new.seeds]


def test_a_store_of_format_1_is_published_with_todays_triples(real_resources, tmp_path):
    graph = published(released_store(tmp_path, "format-1"), "toy", tmp_path / "site")
    assert faults(graph) == set()
    assert (None, None, URIRef("http://globalwordnet.org/ili/i1")) in graph


@pytest.fixture(scope="module")
def vocabularies(reference):
    graph = rdflib.Graph() + ONTOLOGY
    for name in OUTSIDE.values():
        source = rdflib.Dataset()
        source.parse(reference / "data/vocabularies" / name)
        for *triple, _ in source.quads():
            if not isinstance(triple[2], rdflib.Literal) or triple[1].startswith(OWL):
                graph.add(tuple(map(on_todays_host, triple)))
    return graph


def on_todays_host(node):
    return URIRef(node.replace("gsi.dit.upm", "gsi.upm")) if isinstance(node, URIRef) else node


def test_no_property_needs_a_class_that_its_node_lacks(written, vocabularies):
    def generalised(kinds):
        return {g for kind in kinds for g in vocabularies.transitive_objects(kind, RDFS.subClassOf)}

    open_to_all = {term("prov:Entity"), OWL.Thing, RDFS.Resource}
    lacking = set()
    for predicate, (kind, place) in product(
        set(written.predicates()), ((RDFS.domain, 0), (RDFS.range, 2))
    ):
        for needed in vocabularies.objects(predicate, kind):
            union = vocabularies.value(needed, OWL.unionOf)
            choices = set(vocabularies.items(union)) if union else {needed}
            for node in {triple[place] for triple in written.triples((None, predicate, None))}:
                stated = generalised(written.objects(node, RDF.type))
                if stated and not choices & (stated | open_to_all):
                    lacking.add((predicate, node))
    assert lacking == set()


def test_a_reasoner_finds_no_contradiction(written, vocabularies):
    def contradictions(graph):
        reasoner = owlrl.OWLRL_Semantics(graph + vocabularies, False, False, False)
        reasoner.closure()
        return [text for text in reasoner.error_messages if "example.org" in text]

    models = rdflib.Graph()
    for path in (bundled.ONTOLOGY / "models").glob("*.ttl"):
        models.parse(path)
    review = URIRef("https://example.org/a/review/2")
    mistake = URIRef("https://example.org/mistaken-run"), term("prov:used"), review
    found = contradictions((written + models).add(mistake))
    assert found and all(str(review) in text for text in found)
