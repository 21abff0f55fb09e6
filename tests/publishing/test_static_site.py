import codecs
import gzip
import html
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urldefrag

import pytest
import rdflib

from affectkg import AffectWarning, InputError, Store
from affectkg._support.progress import report_progress
from affectkg.core.reviews import Decision, Verdict
from affectkg.storage.database import Database
from tests.publishing.links import broken_links
from tests.publishing.odd_lexicons import ODD, add_odd_lexicons
from tests.toy import propagated_lexicon, topical_lexicon

BASE = "https://example.org/data/"
TIME = "2027-01-01T00:00:00Z"


@pytest.fixture(scope="module")
def folder(real_resources, tmp_path_factory):
    folder = add_odd_lexicons(tmp_path_factory.mktemp("store"))
    review = Decision(Verdict.SET, "slow", scores={"service": -0.6}, number=1, time=TIME)
    Database(folder).add("topical", replace(topical_lexicon(), decisions=(review,)))
    Database(folder).add("propagated", propagated_lexicon())
    return folder


@pytest.fixture(scope="module")
def site(folder, tmp_path_factory):
    site = tmp_path_factory.mktemp("published") / "site"
    with pytest.warns(AffectWarning, match="Left out as private: corpus sentences"):
        Store(folder).publish(["toy", "odd.one", "topical", "propagated"], site, base=BASE)
    return site


def test_every_link_and_anchor_lands(site):
    assert [path.name for path in site.parent.iterdir()] == ["site"]
    assert broken_links(site) == []


def test_nothing_private_is_published_and_terms_stay_text(folder, site):
    for path in filter(Path.is_file, site.rglob("*")):
        content = (gzip.decompress if path.suffix == ".gz" else bytes)(path.read_bytes()).decode()
        assert not re.search(rf"fine thread|Zelda|{folder}|w3id.org/affectkg/lexicon", content)
        assert path.suffix not in (".html", ".js") or "<script>" not in content


def test_the_dumps_are_the_lexicon_and_each_iri_has_its_part(folder, site, tmp_path):
    whole, same = (
        rdflib.Graph().parse(data=gzip.decompress((site / "toy/version/2" / name).read_bytes()))
        for name in ("dump.ttl.gz", "dump.nt.gz")
    )
    with pytest.warns(AffectWarning):
        Store(folder).export("toy", tmp_path / "toy.ttl", base=BASE)
    assert set(whole) == set(same) == set(rdflib.Graph().parse(tmp_path / "toy.ttl"))
    for address in {urldefrag(subject)[0] for subject in whole.subjects()}:
        place = site / unquote(address.removeprefix(BASE))
        own = {one for one in whole if address in (urldefrag(one[0])[0], str(one[2]))}
        assert (place / "index.html").is_file()
        for ending in ("ttl", "jsonld"):
            assert own <= set(rdflib.Graph().parse(Path(f"{place}.{ending}")))


def test_the_spreadsheet_has_a_byte_order_mark_and_no_formula(site):
    content = (site / "odd.one/words/words.csv").read_bytes()
    assert content.startswith(codecs.BOM_UTF8) and b"\n'=1+1,valence,1.0,positive" in content


def test_the_pages_from_a_to_z_list_each_word_once(site):
    pages = [path.read_text("utf-8") for path in (site / "odd.one/words").glob("*.html")]
    listed = re.findall(r'/entry/[^"]+">(.*?)</a>', "".join(pages))
    assert sorted(map(html.unescape, listed)) == sorted([*ODD, *(f"w{n}" for n in range(250))])


def test_progress_reaches_each_total_and_does_not_pass_it(folder, tmp_path):
    events = []
    with report_progress(events.append):
        pages = Store(folder).publish("propagated", tmp_path, base=BASE)
    ended = [event for event in events if event.kind == "ended" and event.total]
    assert len(ended) == 4 and all(event.done == event.total for event in ended)
    assert pages == len(list((tmp_path / "propagated").rglob("*.html")))


def test_publishing_again_touches_only_the_earlier_site(real_resources, tmp_path_factory, tmp_path):
    folder = add_odd_lexicons(tmp_path_factory.mktemp("store"), plain_words=0)
    (tmp_path / "CNAME").write_text("mine")
    Store(folder).publish("odd.one", tmp_path, base=BASE)
    Store(folder).publish("toy", tmp_path, base=BASE, with_private=True)
    assert (tmp_path / "CNAME").exists() and not (tmp_path / "odd.one").exists()
    assert "fine thread" in (tmp_path / "toy/entry/fine/index.html").read_text()
    with pytest.raises(InputError, match="not from an earlier site"):
        Store(folder).publish("toy", tmp_path / "toy/entry/fine", base=BASE)
