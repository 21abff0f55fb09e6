import json
import zipfile
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from affectkg import InputError, ResourceError
from affectkg.sources import http
from affectkg.sources.wikidata import endpoint
from affectkg.sources.wikidata.links import read_links
from affectkg.sources.wordnet.tables import load_wordnet, wordnet31_ids

ONE_ROW = b'{"head": {"vars": ["name"]}, "results": {"bindings": [{"name": {"value": "x"}}]}}'
TIMED_OUT = ONE_ROW[:-3] + b"SPARQL-QUERY: queryStr=... java.util.concurrent.TimeoutException"

pytestmark = pytest.mark.usefixtures("real_resources")


def select(web, count=1):
    values = [f"<urn:{web.server_port}:{number}>" for number in range(count)]
    return list(endpoint.WikidataEndpoint(f"{web.address}/sparql").select("aliases", values))


def test_the_real_queries_on_a_real_server(wikidata_endpoint):
    ilis = wordnet31_ids(load_wordnet(), ["joy", "sadness"])
    assert ilis["i76310"] == "07542591-n"
    facts = endpoint.fetch_facts(wikidata_endpoint, ["joy", 'a "quoted" term'], ilis)
    sadness = next(ili for ili, wordnet_id in ilis.items() if wordnet_id == "07547828-n")
    assert facts.links().rows() == [("i76310", "Q101"), (sadness, "Q102")]
    assert set(facts.edges().select("id", "start", "start_pos", "start_ili", "end").rows()) == {
        ('Q101 altLabel "pure joy"', None, None, "i76310", "pure joy"),
        ("Q101 P461 Q102", None, None, "i76310", "sadness"),
        ("L1-S1 P5973 L2-S1", "joy", "n", None, "good vibes"),
        ("L1-S1 P5974 L3-S1", "joy", "n", None, "woe"),
    }


def test_queries_are_batched_signed_and_cached(web, monkeypatch):
    monkeypatch.setenv("AFFECTKG_CONTACT", "me@example.org")
    web.answer = lambda request: request.reply(200, ONE_ROW)
    assert select(web, 900) == select(web, 900) == [{"name": "x"}] * 3
    assert len(web.requests) == 3
    assert "(me@example.org) sparqlwrapper/" in web.requests[0][1]["User-Agent"]


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(web, monkeypatch, as_date):
    waits = []
    monkeypatch.setattr(http.time, "sleep", waits.append)
    later = format_datetime(datetime.now(UTC) + timedelta(seconds=200), usegmt=True)
    web.answer = lambda r: (
        r.reply(200, ONE_ROW) if waits else r.reply(429, Retry_After=later if as_date else 200)
    )
    assert len(select(web)) == 1
    assert waits == [pytest.approx(200, abs=30)]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda r: r.reply(200, TIMED_OUT), "cut off"),
        (lambda r: r.reply(200, ONE_ROW, cut_at=30), "no complete reply"),
        (lambda r: r.reply(500, b"timeout"), "status 500"),
        (lambda r: r.reply(403), "status 403"),
    ],
)
def test_a_failure_stops_the_run_and_is_not_cached(web, answer, message):
    web.answer = answer
    with pytest.raises(ResourceError, match=message):
        select(web)
    web.answer = lambda request: request.reply(200, ONE_ROW)
    assert len(select(web)) == 1


def test_wikimedia_is_not_asked_without_a_contact(web, monkeypatch):
    monkeypatch.setattr("affectkg.sources.wikidata.endpoint._WIKIMEDIA_DOMAINS", (".127.0.0.1",))
    monkeypatch.delenv("AFFECTKG_CONTACT", raising=False)
    web.answer = lambda request: request.reply(200, ONE_ROW)
    with pytest.raises(InputError, match="Set AFFECTKG_CONTACT"):
        select(web)
    assert web.requests == []
    monkeypatch.setenv("AFFECTKG_CONTACT", "łąka@example.org\nX-Other: 1")
    assert len(select(web)) == 1
    assert "(%C5%82%C4%85ka@example.org X-Other: 1)" in web.requests[0][1]["User-Agent"]


@pytest.mark.parametrize(("status", "wait"), [(403, 0), (429, 0), (429, 3600)])
def test_a_refusal_names_the_contact(web, monkeypatch, status, wait):
    monkeypatch.setenv("AFFECTKG_CONTACT", "me@example.org")
    web.answer = lambda request: request.reply(status, Retry_After=wait)
    with pytest.raises(ResourceError, match=r"AFFECTKG_CONTACT is 'me@example\.org'"):
        select(web)


def test_recorded_replies(web, reference):
    paths = sorted((reference / "data/wikidata-replies/sparql").glob("*.json"))
    for count, path in enumerate(paths, 1):
        web.answer = lambda request, path=path: request.reply(200, path.read_bytes())
        expected = json.loads(path.read_bytes())["results"]["bindings"]
        assert [list(row) for row in select(web, count)] == [list(row) for row in expected]
    assert len(paths) > 5


def test_links_from_a_table_and_from_the_wordnets_sources(tmp_path):
    (tmp_path / "links.csv").write_text("wikidata;ili\nQ1;i1\nQ2 Q3;i2\n;i3\nQ4;in\n")
    sources = """
    00000001-n: {ili: i1, wikidata: Q1}
    00000002-n: {ili: i2, wikidata: [Q2, Q3]}
    00000003-n: {ili: i3}
    00000004-n: {ili: in, wikidata: Q4}
    """
    with zipfile.ZipFile(tmp_path / "oewn.zip", "w") as archive:
        archive.writestr("english-wordnet-main/src/yaml/noun.feeling.yaml", sources)
        archive.writestr("english-wordnet-main/src/yaml/entries-a.yaml", "a: b")
    for name in ("links.csv", "oewn.zip"):
        assert read_links(tmp_path / name).links().rows() == [
            ("i1", "Q1"),
            ("i2", "Q2"),
            ("i2", "Q3"),
        ]
    (tmp_path / "links.csv").write_text("term\njoy\n")
    with pytest.raises(InputError, match="no row with both"):
        read_links(tmp_path / "links.csv")


def test_the_real_links(reference):
    links = read_links(reference / "data/oewn-wikidata/oewn_ili_wikidata.tsv").links()
    assert links["ili"].n_unique() > 12_000 and ("i35553", "Q7239") in links.rows()
