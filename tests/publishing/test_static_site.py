import gzip
import html
import re
from pathlib import Path
from urllib.parse import unquote, urldefrag

import pytest
import rdflib

from affectkg import AffectWarning, InputError, Store
from tests.publishing.odd_lexicons import add_odd_lexicons

BASE = "https://example.org/data/"


@pytest.fixture(scope="module")
def folder(real_resources, tmp_path_factory):
    return add_odd_lexicons(tmp_path_factory.mktemp("store"))


def test_a_static_site_has_no_broken_link_and_nothing_private(folder, tmp_path):
    site = tmp_path / "site"
    with pytest.warns(AffectWarning, match="Left out as private: corpus sentences[.]"):
        Store(folder).publish(["toy", "odd.one"], site, base=BASE)
    files = {path for path in site.rglob("*") if path.is_file()}
    assert [path.name for path in tmp_path.iterdir()] == ["site"]
    for path in files:
        content = (gzip.decompress if path.suffix == ".gz" else bytes)(path.read_bytes()).decode()
        assert not re.search(
            rf"fine thread|{folder}|w3id.org/affectkg/lexicon|<script>",
            content.replace('"<script>"', ""),
        )
        for link in (
            re.findall(r'href="(?!https?:|data:)([^"]*)"', content)
            if path.suffix == ".html"
            else ()
        ):
            target, anchor = urldefrag(html.unescape(link))
            target = (path.parent / unquote(target)).resolve() if target else path
            assert target in files, (path, link)
            assert not anchor.startswith(("sense-", "main")) or f'id="{anchor}"' in html.unescape(
                target.read_text()
            )
    whole = rdflib.Graph().parse(
        data=gzip.decompress((site / "toy/version/2/dump.ttl.gz").read_bytes())
    )
    for subject in set(whole.subjects()):
        place = site / unquote(urldefrag(subject)[0].removeprefix(BASE))
        assert (place / "index.html").is_file() and (subject, None, None) in rdflib.Graph().parse(
            Path(f"{place}.jsonld")
        )


def test_publishing_again_touches_only_the_earlier_site(real_resources, tmp_path_factory, tmp_path):
    folder = add_odd_lexicons(tmp_path_factory.mktemp("store"), plain_words=0)
    (tmp_path / "CNAME").write_text("mine")
    Store(folder).publish("odd.one", tmp_path, base=BASE)
    Store(folder).publish("toy", tmp_path, base=BASE, with_private=True)
    assert (tmp_path / "CNAME").exists() and not (tmp_path / "odd.one").exists()
    assert "fine thread" in (tmp_path / "toy/entry/fine/index.html").read_text()
    with pytest.raises(InputError, match="not from an earlier site"):
        Store(folder).publish("toy", tmp_path / "toy/entry/fine", base=BASE)
