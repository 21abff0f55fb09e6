from dataclasses import replace

import pyoxigraph as ox
from hypothesis import given
from hypothesis import strategies as st

from affectkg.rdf import iris, reader, writer
from affectkg.rdf.vocabulary import AKG, PROV, text
from affectkg.storage.database import Database
from tests.toy import toy_lexicon


def test_all_that_is_written_is_read_back(toy_folder):
    snapshot = Database(toy_folder).snapshot()
    root, lexicon = snapshot.root(snapshot.catalog.find("toy")), toy_lexicon()
    assert reader.read_model(root.node(AKG.model)) == lexicon.model
    assert reader.read_run(root.node(PROV.wasGeneratedBy)) == lexicon.run
    for entry in lexicon.entries:
        assert reader.exact_entry(root, iris.Iris("toy"), entry.term) == entry


def test_storing_rewrites_nothing_and_no_triple_is_written_twice(toy_folder):
    snapshot = Database(toy_folder).snapshot()
    version = snapshot.catalog.find("toy")
    stored = snapshot.ntriples(version).decode().splitlines(keepends=True)
    written = writer.triples("toy", toy_lexicon())
    assert set(written) < set(stored)
    assert len(written) + 2 == len(stored) == version.triples
    assert not any("_:" in line for line in stored)


def test_two_lexicons_share_no_node():
    first, second = ({line.split()[0] for line in writer.triples(n, toy_lexicon())} for n in "ab")
    assert not first & second


def test_a_run_is_named_by_its_inputs():
    def run_iri(lexicon):
        return next(line for line in writer.triples("toy", lexicon) if AKG.Run in line)

    lexicon = toy_lexicon()
    other = replace(lexicon, run=replace(lexicon.run, parameters={"steps": 3}))
    assert run_iri(lexicon) == run_iri(toy_lexicon()) != run_iri(other)


@given(st.text(min_size=1))
def test_any_text_survives_as_an_iri_and_as_a_literal(term):
    line = f"<{iris.Iris('toy').entry(term)}> <urn:p> {text(term, 'en')} .\n"
    [quad] = ox.parse(line, ox.RdfFormat.N_TRIPLES)
    assert quad.object.value == iris.unsegment(quad.subject.value.rpartition("/")[2]) == term
