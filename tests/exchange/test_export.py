import io

import openpyxl
import polars as pl
import pytest
import rdflib
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from affectkg import AffectWarning, InputError, Store
from affectkg.exchange.export_formats import EXPORT_FORMATS
from tests.wordlist import add_words


def content_hash(store):
    return store.list(versions=True)["content_hash"][-1]


@pytest.mark.filterwarnings("ignore::affectkg.AffectWarning")
@pytest.mark.parametrize("name", EXPORT_FORMATS)
def test_every_format_is_written_to_a_stream_or_by_its_ending(tmp_path, name):
    add_words(tmp_path / "s", "x", {"valence": {"rude": -1}})
    store = Store(tmp_path / "s")
    stream = io.BytesIO()
    path = tmp_path / f"x{EXPORT_FORMATS[name].ending}"
    store.export("x", stream, format=name)
    store.export("x", path)
    if name == "xlsx":  # a workbook holds the time of its making
        assert openpyxl.load_workbook(stream).active["A2"].value == "rude"
    else:
        assert stream.getvalue() == path.read_bytes() != b""


@pytest.mark.parametrize(
    "ending", [one.ending for one in EXPORT_FORMATS.values() if one.kind == "rdf"]
)
def test_rdf_round_trips_lose_nothing(toy_store, tmp_path, ending):
    path = tmp_path / f"toy{ending}"
    toy_store.export("toy", path, base="https://example.org/x", with_private=True)
    other = Store(tmp_path / "other")
    other.import_lexicon(path, name="toy")
    assert content_hash(other) == content_hash(toy_store)


def test_an_export_that_another_tool_rewrote(toy_store, tmp_path):
    toy_store.export("toy", tmp_path / "a.ttl", with_private=True)
    graph = rdflib.Graph().parse(tmp_path / "a.ttl")
    graph.add((rdflib.URIRef("urn:a"), rdflib.RDFS.label, rdflib.Literal("stray"))).serialize(
        tmp_path / "b.ttl"
    )
    before = content_hash(toy_store)
    with pytest.warns(AffectWarning, match="left out 1 triples"):
        toy_store.import_lexicon(tmp_path / "b.ttl", name="toy")
    assert content_hash(toy_store) == before


def test_a_copy_under_another_name_scores_and_explains_the_same(real_store, store, tmp_path):
    real_store.export("tv", tmp_path / "tv.nq")
    store.import_lexicon(tmp_path / "tv.nq", name="copy")
    assert store.explain("copy", "dependable").entry == real_store.explain("tv", "dependable").entry
    texts = ["A shoddy, not very fair report."]
    assert store.score("copy", texts).equals(real_store.score("tv", texts))


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_tables_come_back_with_their_values(real_store, store, tmp_path, ending):
    real_store.export("tv", tmp_path / f"tv.{ending}")
    store.import_lexicon(tmp_path / f"tv.{ending}", name="tv")
    for query, columns in (
        ("word-values", ["term", "value"]),
        ("sense-values", ["term", "synset", "value"]),
    ):
        ours, theirs = (
            set(one.query(query).select(columns).drop_nulls().rows()) for one in (real_store, store)
        )
        assert ours == theirs


def test_formulas_stay_text(tmp_path):
    add_words(tmp_path / "s", "x", {"valence": {"=1+1": 1, "{=1+1}": 0.5}})
    for ending in ("xlsx", "csv", "parquet"):
        Store(tmp_path / "s").export("x", tmp_path / f"x.{ending}", words=True)
    cells = openpyxl.load_workbook(tmp_path / "x.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), ("{=1+1}", "s")]
    assert [
        read(tmp_path / name)["term"][0]
        for read, name in ((pl.read_csv, "x.csv"), (pl.read_parquet, "x.parquet"))
    ] == ["'=1+1", "=1+1"]


def test_vader_uses_the_export(real_store, toy_store, tmp_path):
    real_store.export("tv", tmp_path / "tv.txt", format="vader")
    vader = SentimentIntensityAnalyzer(lexicon_file=str(tmp_path / "tv.txt"))
    assert vader.lexicon["boring"] == -4 and "fakes" in vader.lexicon
    assert vader.polarity_scores("An informative show")["compound"] > 0.5
    with pytest.raises(InputError, match="--dimension"):
        toy_store.export("toy", tmp_path / "toy.txt")


def test_a_dic_file_comes_back_as_poles(real_store, store, tmp_path):
    real_store.export("tv", tmp_path / "tv.dic")
    store.import_lexicon(tmp_path / "tv.dic", name="tv")
    assert store.rate("tv", ["dependable", "boring"])["desirability"].to_list() == [1, -1]
