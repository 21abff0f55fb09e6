"""Runs with other graphs, from the seeds to the stored evidence."""

import json

import pytest

from affectkg import InputError, ResourceError, resources
from affectkg.rdf.iris import ILI
from tests.graphs import api_edge, assertion
from tests.knowledge.helpers import DUMP, MOODS


def test_a_run_with_all_three_graphs(store, dump, wikidata_endpoint):
    sources = [f"conceptnet={dump}", f"wikidata={wikidata_endpoint}"]
    first, second = (
        store.expand(MOODS, name="m", size=400, sources=order) for order in (sources, sources[::-1])
    )
    assert first.content_hash == second.content_hash

    assert "(ConceptNet /a/[/r/Antonym/,/c/en/cheerful/,/c/en/bummed_out/])" in str(
        store.explain("m", "bummed out")
    )
    assert "(Wikidata L1-S1 P5973 L2-S1)" in str(store.explain("m", "good vibes"))
    assert "(WordNet)" in str(store.explain("m", "cheerfully"))
    assert "Wikidata Q101" in str(store.explain("m", "joy"))
    links = store.query("links", term="joy").filter(ili=f"{ILI}i76310")
    assert links.select("wikidata", "conceptnet").rows() == [
        ("http://www.wikidata.org/entity/Q101", "http://api.conceptnet.io/c/en/joy")
    ]
    quoted = store.query("SELECT ?id ?licence { ?edge dct:identifier ?id ; dct:license ?licence }")
    stated = {assertion(*edge).split("\t")[0] for edge in DUMP}
    assert {id_ for id_, licence in quoted.rows() if "by-sa" in licence} <= stated
    assert set(store.query("from-source", source="conceptnet")["term"]) >= {
        "feeling great",
        "bummed out",
    }
    assert store.query("unbalanced-shares").is_empty()
    assert store.query("search", text="xqzzy").is_empty()


def test_the_api_as_a_source_and_a_rerun_without_it(store, web):
    reply = json.dumps({"edges": [api_edge(*DUMP[0])]}).encode()
    web.answer = lambda request: request.reply(200, reply)
    first = store.expand(MOODS, name="m", size=12, sources=f"conceptnet={web.address}")
    assert len(web.requests) == 12
    web.answer = lambda request: request.reply(500)
    again = store.expand(MOODS, name="m", size=12, sources=f"conceptnet={web.address}")
    assert again.content_hash == first.content_hash
    assert store.rate("m", "table")["valence"].is_not_null().all()

    with pytest.raises(ResourceError, match="conceptnet failed"):
        store.expand(MOODS, name="m", size=30, sources=f"conceptnet={web.address}")
    assert store.list()["version"].item() == 2


def test_added_graphs_are_used_by_every_run(store, command, dump, tmp_path):
    (tmp_path / "links.tsv").write_text("ili\twikidata\ni76310\tQ101\n")
    try:
        assert command("resources", "add", "conceptnet", dump).returncode == 0
        assert command("resources", "add", "wikidata", tmp_path / "links.tsv").returncode == 0
        dump.unlink()
        store.expand(MOODS, name="with", size=50)
        store.expand(MOODS, name="without", size=50, sources="wordnet")
    finally:
        for name in ("conceptnet", "wikidata"):
            resources.remove(resources.resource(name))
    used = [set(store.query("resources", lexicon=name)["resource"]) for name in ("with", "without")]
    assert used[0] - used[1] == {"conceptnet", "wikidata-links"}
    with pytest.raises(ResourceError, match="not in the cache"):
        store.expand_again("with")
    assert "Wikidata Q101" in str(store.explain("with", "joy"))


@pytest.mark.parametrize(
    ("sources", "error", "message"),
    [
        (["concpetnet"], InputError, "Did you mean 'conceptnet'"),
        (["conceptnet=missing.csv"], InputError, "Cannot read missing.csv"),
        (["conceptnet=a", "conceptnet=b"], InputError, "once"),
        (["conceptnet"], ResourceError, "resources add conceptnet PATH"),
    ],
)
def test_a_source_that_cannot_be_used_stops_the_run(store, sources, error, message):
    with pytest.raises(error, match=message):
        store.expand(MOODS, name="m", sources=sources)
    assert store.list().is_empty()
