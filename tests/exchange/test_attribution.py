"""A lexicon's creator and licence."""

from dataclasses import replace

import pytest
from rdflib import DCTERMS, RDFS, Graph, URIRef

from affectkg import AffectWarning, InputError, Store
from affectkg.lexicons.attribution import requested_attribution
from affectkg.lexicons.saving import store_reviewed
from affectkg.rdf.attribution import Attribution
from affectkg.storage.database import Database
from tests.toy import imported_lexicon

CREATOR = 'Lab <b>"Żółć"</b> & Co. \\ {{ 7 }}'
CC_BY = "https://creativecommons.org/licenses/by/4.0/"
CC0 = "https://creativecommons.org/publicdomain/zero/1.0/"
ADDRESS = "https://example.org/lab"
MAKERS_OF_RUN = """SELECT ?who {
    ?run a akg:Run ; prov:wasAssociatedWith ?agent . ?agent a prov:Agent ; rdfs:label ?who }"""


@pytest.fixture
def ratings(tmp_path):
    path = tmp_path / "ratings.csv"
    path.write_text("term,valence\nmiły,0.5\nzły,-0.5\n", encoding="utf-8")
    return path


@pytest.fixture
def maker(ratings, tmp_path):
    store = Store(tmp_path / "maker")
    store.import_lexicon(ratings, name="list", language="pl", creator=CREATOR, licence="cc by 4.0")
    return store


def attribution(store, name="list"):
    return store.open(name).graph.attribution


def test_they_are_inherited_until_given_anew(maker, ratings):
    maker.review("list", "miły", "reject")
    assert attribution(maker) == Attribution(CREATOR, CC_BY)
    maker.import_lexicon(ratings, name="list", language="pl", licence="CC0")
    assert attribution(maker) == Attribution(CREATOR, CC0)
    assert maker.query(MAKERS_OF_RUN)["who"].to_list() == [CREATOR]
    maker.import_lexicon(ratings, name="list", language="pl", creator=ADDRESS, licence="")
    assert attribution(maker) == Attribution(ADDRESS, None)
    assert maker.audit("list").passed
    maker.rollback("list@1")
    assert attribution(maker) == Attribution(CREATOR, CC_BY)


def test_an_export_keeps_them_and_its_run_keeps_its_maker(maker, tmp_path):
    maker.export("list", path := tmp_path / "list.rdf", base="https://example.org/data/")
    recipient = Store(tmp_path / "recipient")
    recipient.import_lexicon(path, name="copy")
    assert attribution(recipient, "copy") == Attribution(CREATOR, CC_BY)
    recipient.import_lexicon(path, name="copy", creator="Another lab")
    assert attribution(recipient, "copy") == Attribution("Another lab", CC_BY)
    assert recipient.query(MAKERS_OF_RUN)["who"].to_list() == [CREATOR]


def test_the_card_the_citation_and_void_show_them_as_text(maker, tmp_path):
    maker.publish("list", site := tmp_path / "site", base="https://example.org/")
    card = (site / "list/index.html").read_text("utf-8")
    citation = card.partition("To cite it:")[2].partition("</p>")[0]
    assert "Lab &lt;b&gt;" in citation and CC_BY in citation and "<b>" not in card
    void = Graph().parse(site / "-/void.ttl")
    for dataset in map(URIRef, ("https://example.org/list", "https://example.org/list/version/1")):
        assert list(void.objects(dataset, DCTERMS.license)) == [URIRef(CC_BY)]
        assert str(void.value(void.value(dataset, DCTERMS.creator), RDFS.label)) == CREATOR
    assert len(list(site.glob("list/agent/*/index.html"))) == 1


def test_the_command_takes_either_spelling(ratings, command, tmp_path):
    options = "--language", "pl", "--creator", ADDRESS, "--license", "CC-BY-4.0"
    assert command("import", ratings, *options, "--store", tmp_path / "store").returncode == 0
    assert attribution(Store(tmp_path / "store"), "ratings") == Attribution(ADDRESS, CC_BY)


@pytest.mark.parametrize(
    ("creator", "licence"),
    [(None, "CC-BY"), (None, "https://example.org/a> <b"), ("a\x00b", None), ("\udcff", None)],
)
def test_what_cannot_be_recorded_is_refused(creator, licence):
    with pytest.raises(InputError):
        requested_attribution(creator, licence)


def test_a_share_alike_source_is_not_hidden(tmp_path):
    lexicon = imported_lexicon()
    share_alike = "https://creativecommons.org/licenses/by-sa/4.0/"
    source = replace(lexicon.run.resources[0], licence=share_alike)
    lexicon = replace(lexicon, run=replace(lexicon.run, resources=(source,)))
    with pytest.warns(AffectWarning, match="A list is share-alike"):
        store_reviewed(
            Database(tmp_path / "s"), "list", lexicon, attribution=Attribution(None, CC0)
        )
    Store(tmp_path / "s").publish("list", tmp_path / "site", base="https://example.org/")
    stated = Graph().parse(tmp_path / "site/-/void.ttl").objects(None, DCTERMS.license)
    assert set(map(str, stated)) == {CC0, share_alike}
