"""Renaming in a folder. tests/storage has it on servers, and under faults."""

import pytest

from affectkg import AffectWarning, InputError, Store, StoreError
from affectkg.rdf.iris import BASE
from affectkg.storage.database import Database
from tests.storage.samples import unpacked_store
from tests.toy import toy_lexicon


def assert_whole(store):
    for version in store.versions():
        found = store.open(version).graph.verify()
        assert (found.violations, found.content_hash) == ((), version.content_hash)


@pytest.mark.parametrize("neighbours", [0, 7])  # the others are copied, or stay where they are
def test_every_version_moves_and_nothing_else(toy_folder, toy_store, tmp_path, neighbours):
    for number in range(neighbours):
        Database(toy_folder).add(f"toy{number}", toy_lexicon())
    for term in ("dire", "fine", "good"):
        toy_store.review("toy", term, "reject")
    toy_store.rollback("toy@2")
    before = sorted(toy_store.list(versions=True).drop("name").rows())

    toy_store.rename("toy", "game")
    assert sorted(toy_store.list(versions=True).drop("name").rows()) == before
    assert_whole(toy_store)
    found = toy_store.query("word", term="dire", lexicon="game@1")
    assert found.select("lexicon", "score").rows() == [("game", 0.4), ("game", -0.8)]
    terms = "CONCAT(STR(?g), STR(?s), STR(?o))"
    left = f'ASK {{ GRAPH ?g {{ ?s ?p ?o }} FILTER (CONTAINS({terms}, "{BASE}toy/")) }}'
    assert not toy_store.query(left).item()
    toy_store.backup(tmp_path / "all.nq")
    assert Store(tmp_path / "restored").restore(tmp_path / "all.nq") == toy_store.versions()


def test_a_lexicon_from_an_earlier_format_keeps_its_former_hashes(tmp_path):
    store = Store(unpacked_store("format-1", tmp_path))
    before = sorted(store.list(versions=True).drop("name").rows())
    store.rename(store.versions()[0].name, "renamed")
    assert sorted(store.list(versions=True).drop("name").rows()) == before
    assert_whole(store)


@pytest.mark.parametrize(
    ("name", "new_name", "message"),
    [
        ("toy", "other", "already a lexicon called 'other'"),
        ("toy", "toy", "already a lexicon"),
        ("toy", "my toy", "cannot name a lexicon"),
        ("toy", "new@2", "cannot name a lexicon"),
        ("toy@1", "new", "leave out its number"),
        ("tyo", "new", "no lexicon 'tyo'"),
    ],
)
def test_names_that_will_not_do(toy_folder, toy_store, name, new_name, message):
    Database(toy_folder).add("other", toy_lexicon())
    before = toy_store.versions()
    for dry_run in (True, False):
        with pytest.raises(InputError, match=message):
            toy_store.rename(name, new_name, dry_run=dry_run)
    assert toy_store.versions() == before


def test_an_empty_store_says_what_to_do_first(tmp_path):
    with pytest.raises(InputError, match="store is empty"):
        Store(tmp_path / "none").rename("toy", "new")
    assert not (tmp_path / "none").exists()


def test_a_dry_run_and_the_public_change_nothing(toy_store):
    assert str(toy_store.rename("toy", "new", dry_run=True)) == "new@1"
    with pytest.raises(StoreError, match="cannot be changed"):
        toy_store.public().rename("toy", "new")
    assert toy_store.list()["name"].to_list() == ["toy"]


def test_a_translation_goes_on_citing_its_source(store, tmp_path):
    store.import_lexicon([{"synset": "01148283-a", "valence": 0.9}], name="source")
    (tmp_path / "pl.tab").write_text("01148283-a\tpol:lemma\tszczęśliwy\n", encoding="utf-8")
    translated = store.translate(
        "source", name="polish", wordnet=tmp_path / "pl.tab", language="pl"
    )
    with pytest.warns(AffectWarning, match="polish still cites source@1"):
        store.rename("source", "english")
    assert store.citing("english") == {"polish": "source@1"}
    assert store.open("polish").version == translated
    store.import_lexicon({"good": 1}, name="source")
    assert store.citing("source") == {}


def test_the_command(toy_folder, toy_store, command):
    result = command("rename", "toy", "game", "--store", toy_folder)
    assert result.stdout.startswith("Renamed toy to game. Its IRIs have changed")
    assert toy_store.list()["name"].to_list() == ["game"]
