"""The links to Wikidata that need no download."""

from affectkg import add_resource, list_resources, resources
from affectkg.core.provenance import Concept
from affectkg.rdf.iris import WIKIDATA
from affectkg.sources.wikidata import shipped
from affectkg.sources.wikidata.links import read_links
from affectkg.sources.wordnet.tables import load_wordnet
from training.link_synsets import related_nouns


def test_an_import_has_links_of_both_kinds_with_their_credit(store, tmp_path):
    senses = {"happiness": "13987423-n", "happy": "01148283-a", "unhappy": "01149494-a"}
    rows = "".join(f"{term},{synset},0.5\n" for term, synset in senses.items())
    (tmp_path / "senses.csv").write_text(f"term,synset,valence\n{rows}")
    store.import_lexicon(tmp_path / "senses.csv", name="senses")

    def items(term):
        return store.query("links", term=term).select("wikidata", "related_wikidata").row(0)

    item, _ = items("happiness")
    assert item.startswith(WIKIDATA)
    assert items("happy") == (None, item)
    assert items("unhappy") == (None, None)
    coverage = store.query("link-coverage")
    assert coverage.select("with_wikidata", "^wikidata_.*$").row(0) == (2, 1, 1)
    assert shipped.RECORD_NAME in store.query("resources")["resource"]
    assert store.explain("senses", "happy").entry.senses[0].concept.related_items


def test_a_default_expansion_is_linked(real_store):
    coverage = real_store.query("link-coverage").row(0, named=True)
    assert coverage["wikidata_confirmed"] > 0
    assert coverage["wikidata_constructed"] > 0
    assert coverage["conceptnet_confirmed"] == 0
    assert shipped.RECORD_NAME in real_store.query("resources")["resource"]


def test_items_from_another_source_are_kept():
    organism = Concept("00004475-n", "organism", ili="i35553", items=("Q1", "Q7239"))
    assert shipped.with_shipped_items(organism) == organism


def test_a_verb_is_related_to_its_act_and_not_to_its_agent(real_resources):
    wordnet = load_wordnet()
    labels = wordnet.synsets.select("ili", "label")
    pairs = (
        related_nouns(wordnet).join(labels, on="ili").join(labels, left_on="noun", right_on="ili")
    )
    assert pairs.filter(label="cremate")["label_right"].to_list() == ["cremation"]
    assert "dyer" not in pairs.filter(label="dye")["label_right"]


def test_adding_them_without_a_file_downloads_nothing(real_resources):
    add_resource("wikidata")
    assert not resources.is_present(resources.resource("wikidata"))
    assert list_resources().filter(name="wikidata")["present"].item() == "yes"


def test_they_are_those_of_open_english_wordnet(reference):
    published = read_links(reference / "data/oewn-wikidata/oewn_ili_wikidata.tsv").links()
    for ili, items in published.group_by("ili").agg("item").iter_rows():
        assert shipped.with_shipped_items(Concept("", "", ili=ili)).items == tuple(sorted(items))
