"""Reading a store as the features do: through its state, its lexicons and their graphs."""

import io

import pytest

from affectkg import StoreError
from affectkg.rdf.vocabulary import MARL
from tests.toy import toy_lexicon

CORPUS_SENTENCE = b"A fine thread."


def test_a_state_outlasts_a_removal(toy_store):
    state = toy_store.state()
    toy_store.remove("toy")
    assert list(state.current) == ["toy"]
    assert state.open("toy").word_scores("dire") == {"valence": -0.8, "fear": 0.4}
    assert toy_store.state().versions == []


def test_the_leading_seed_is_found_through_the_leading_sense(toy_store):
    lexicon = toy_store.open("toy")
    assert lexicon.leading_seed("fine", "valence") == "good"
    assert lexicon.leading_seed("fine", "fear") is None


@pytest.mark.parametrize("private", [True, False])
def test_private_data_leaves_a_graph_only_on_request(toy_store, private):
    graph = toy_store.open("toy").graph
    dump = io.BytesIO()
    graph.dump(dump, "ntriples", base=None, private=private)
    document = graph.describe(f"{graph.iri}/entry/fine", private=private)
    assert (CORPUS_SENTENCE in dump.getvalue()) is private
    assert (CORPUS_SENTENCE in "".join(document.lines()).encode()) is private
    assert graph.count_private() == {"corpus sentences": 1}


def test_a_replay_differs_only_beyond_the_tolerance(toy_store):
    graph = toy_store.open("toy").graph
    replayed = toy_lexicon(dire=-0.801)
    assert not list(graph.discrepancies(replayed, tolerance=0.01))
    found = list(graph.discrepancies(replayed, tolerance=0.0001))
    assert all("/entry/dire#" in discrepancy.node for discrepancy in found)
    assert (MARL.polarityValue, '"-0.8"', '"-0.801"') in [
        (one.predicate, one.stored, one.replayed) for one in found
    ]


def test_the_public_view_follows_the_store_and_cannot_change_it(toy_store, tmp_path, monkeypatch):
    monkeypatch.setenv("AFFECTKG_CACHE", str(tmp_path / "cache"))
    public = toy_store.public()
    assert CORPUS_SENTENCE not in public.open("toy").graph.ntriples()
    toy_store.review("toy", "dire", "reject", author="Ada")
    assert [decision.author for decision in public.open("toy").decisions] == [""]
    with pytest.raises(StoreError, match="cannot be changed"):
        public.remove("toy")
    public.close()
    assert [decision.author for decision in toy_store.open("toy").decisions] == ["Ada"]
