import gzip
import hashlib
import json
from dataclasses import replace
from urllib.parse import unquote

import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from affectkg import InputError, ResourceError, resources
from affectkg.sources import added_graphs, http
from affectkg.sources.conceptnet import dump
from affectkg.sources.conceptnet.api import fetch_edges
from affectkg.sources.conceptnet.dump import index_dump
from tests.graphs import api_edge, assertion

DUMP = "".join(
    [
        assertion("Synonym", "/c/en/glad/a/wikt/en_1", "/c/en/over_the_moon", weight=2.0),
        assertion("Antonym", "/c/en/glad", "/c/en/sad/s", license="cc:by/4.0"),
        assertion("Synonym", "/c/pl/rad", "/c/pl/wesoły"),
        assertion("Synonym", "/c/pl/rad", "/c/en/glad"),
        assertion("AtLocation", "/c/en/fish", "/c/en/sea"),
        assertion("SimilarTo", "/c/en/glad", "/c/en/happy", dataset="/d/wordnet/3.1"),
        assertion("ExternalURL", "/c/en/glad", "http://example.org/glad"),
    ]
).encode()


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AFFECTKG_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(http.time, "sleep", seconds.append)
    return seconds


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda text: text.replace(b"\n", b"\r\n")])
@pytest.mark.parametrize("block", [400, 1 << 20])
def test_a_dump_is_indexed(tmp_path, monkeypatch, pack, block):
    monkeypatch.setattr(dump, "_BLOCK", block)
    (tmp_path / "dump").write_bytes(pack(DUMP))
    facts = index_dump(tmp_path / "dump", ["pl"])
    assert facts.edges().select(
        "relation", "start", "start_pos", "end", "end_pos", "weight"
    ).rows() == [
        ("Synonym", "glad", "a", "over the moon", None, 2.0),
        ("Antonym", "glad", None, "sad", "a", 1.0),
    ]
    assert facts.edges().select("id", "licence").row(1) == (
        "/a/[/r/Antonym/,/c/en/glad/,/c/en/sad/s/]",
        "https://creativecommons.org/licenses/by/4.0/",
    )
    assert facts.edges("pl")["end"].to_list() == ["wesoły"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(DUMP)[:-20], "cut off"),
        (DUMP[:-20], "line 7"),
        (b"<html>", "line 1: '<html>' is not a ConceptNet assertion"),
        (b"fish\tAtLocation\tsea\n", "no usable"),
    ],
    ids=["cut gzip", "cut text", "a page", "nothing of use"],
)
def test_a_faulty_dump_is_refused(tmp_path, content, message):
    (tmp_path / "dump").write_bytes(content)
    with pytest.raises(InputError, match=message):
        index_dump(tmp_path / "dump")


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, len(DUMP)), st.integers(0, 20), st.binary(max_size=4))
def test_a_mangled_dump_gives_edges_or_a_clear_error(tmp_path, start, length, patch):
    (tmp_path / "dump").write_bytes(DUMP[:start] + patch + DUMP[start + length :])
    try:
        assert index_dump(tmp_path / "dump").edges()["weight"].is_not_null().all()
    except InputError as error:
        assert "dump" in str(error)


def test_the_real_samples(reference):
    data = reference / "data"
    edges = index_dump(data / "conceptnet-dump-sample/assertions.csv").edges()
    assert ("test", "n", "breeze") in edges.filter(relation="Antonym").select(
        "start", "start_pos", "end"
    ).rows()
    assert len(index_dump(data / "conceptnet-triples/cn100k_train.tsv").edges()) > 10_000


def test_a_download_is_checked_indexed_and_deleted(web, tmp_path, monkeypatch):
    monkeypatch.delenv("AFFECTKG_DOWNLOAD_FROM")
    resource = replace(
        resources.resource("conceptnet"),
        sources=[{"url": f"{web.address}/dump.csv"}],
        sha256=hashlib.sha256(DUMP).hexdigest(),
    )
    monkeypatch.setitem(resources.resources(), "conceptnet", resource)
    web.answer = lambda request: request.reply(200, DUMP + DUMP)
    with pytest.raises(ResourceError, match="another checksum"):
        added_graphs.add(resource)
    web.answer = lambda request: request.reply(200, DUMP)
    facts = added_graphs.add(resource)
    assert (facts.record.version, len(facts.edges())) == ("5.7.0", 2)
    assert resources.is_present(resource) and not list(tmp_path.rglob("dump.csv"))


def page(edges, following=None):
    view = {"view": {"nextPage": following}} if following else {}
    return json.dumps({"edges": edges, **view}).encode()


def two_pages(request):
    if "unheard" in request.path:
        request.reply(200, b'{"edges": [], "error": {"status": 404, "details": "not a node"}}')
    elif "offset" in request.path:
        request.reply(200, page([api_edge("Antonym", "/c/en/glad", "/c/en/sad")]))
    else:
        request.reply(
            200, page([api_edge("Synonym", "/c/en/glad", "/c/en/happy")], "/c/en/glad?offset=1")
        )


def test_the_api_is_paged_and_cached(web):
    web.answer = two_pages
    facts = fetch_edges(web.address, ["glad", "unheard of"])
    assert facts.edges()["end"].to_list() == ["sad", "happy"]
    assert web.requests[0][1]["User-Agent"].startswith("affectkg/")
    web.answer = lambda request: request.reply(502)
    assert fetch_edges(web.address, ["unheard of", "glad"]) == facts
    assert len(web.requests) == 3


def test_the_rate_limit_and_retry_after_are_kept(web, waits):
    web.answer = lambda r: two_pages(r) if web.requests[1:] else r.reply(429, Retry_After=7)
    fetch_edges(web.address, [f"word{number}" for number in range(15)])
    assert waits[0] == 7
    assert len(waits) == len(web.requests) - 10 + 1  # each request past ten a second waits its turn


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda r: r.reply(502, b"<html>Bad gateway</html>"), "status 502"),
        (lambda r: r.reply(429, Retry_After=86400), "wait 86400 seconds"),
        (lambda r: r.reply(200, b"<html>"), "not what it should send"),
        (lambda r: r.reply(200, page([]), cut_at=5), "no complete reply"),
        (
            lambda r: r.reply(200, b'{"edges": [], "error": {"status": 500, "details": "down"}}'),
            "down",
        ),
        (lambda r: r.reply(200, page([], "@example.org/c/en/glad")), "another site"),
    ],
)
def test_a_failing_api_stops_the_run_and_is_not_cached(web, waits, answer, message):
    web.answer = answer
    with pytest.raises(ResourceError, match=f"{message}.*resources add conceptnet"):
        fetch_edges(web.address, ["glad"])
    web.answer = two_pages
    assert len(fetch_edges(web.address, ["glad"]).edges()) == 2


def test_pages_that_never_end(web):
    web.answer = lambda request: request.reply(200, page([], "/c/en/glad?offset=1"))
    with pytest.raises(ResourceError, match="do not end"):
        fetch_edges(web.address, ["glad"])


def test_recorded_replies_give_what_the_same_edges_give_as_a_dump(web, waits, reference):
    folder = reference / "data/conceptnet-api"
    replies = [json.loads(path.read_bytes()) for path in folder.glob("*pages/*.json")]
    by_address = {reply["view"]["@id"]: reply for reply in replies if "view" in reply}

    def answer(request):
        address = unquote(request.path).replace("?limit=1000", "?offset=0&limit=20")
        request.reply(200, json.dumps(by_address.get(address, {"edges": []})).encode())

    web.answer = answer
    edges = fetch_edges(web.address, ["0", "1", "2", "water"]).edges()
    dumped = index_dump(folder / "edges_5col.tsv").edges()
    shared = edges.join(dumped, on="id", how="semi")
    assert len(web.requests) > 2 and len(shared) > 10
    assert shared.sort("id").equals(
        dumped.filter(pl.col("id").is_in(shared["id"].implode())).sort("id")
    )
