import random
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest

import affectkg
from affectkg import InputError
from affectkg.core.reviews import Decision
from affectkg.storage.database import Database


def values(store, term, lexicon="toy"):
    return {name: v.score for name, v in store.explain(lexicon, term).entry.word_values.items()}


def lines(folder, reference):
    snapshot = Database(folder).snapshot()
    return sorted(snapshot.lines(snapshot.catalog.find(reference)))


def test_a_decision_is_a_version_with_provenance(toy_store):
    version = toy_store.review("toy", "Dire", "set", values={"fear": 0.9}, author="A", reason="why")
    assert (str(version), values(toy_store, "dire")) == ("toy@2", {"valence": -0.8, "fear": 0.9})
    assert values(toy_store, "dire", "toy@1")["fear"] == 0.4
    assert "by A) set fear to +0.9: why (it was +0.40)" in str(toy_store.explain("toy", "dire"))
    assert toy_store.validate("toy").conforms
    assert toy_store.diff("toy").select("term", "change", "old", "new").rows() == [
        ("dire", "changed", 0.4, 0.9)
    ]


def test_requests_are_stored_together_and_given_back_as_understood(toy_store):
    requests = [
        Decision.requested("reject", "DIRE"),
        Decision.requested("reject", "dire"),
        Decision.requested("set", "fine", values={"Valence": 0.5}),
    ]
    stored = toy_store.store_reviews("toy", requests, author="A")
    assert str(stored.version) == "toy@2"
    assert [(one.number, one.term, one.scores, one.author) for one in stored.decisions] == [
        (1, "dire", {}, "A"),
        (2, "fine", {"valence": 0.5}, "A"),
    ]
    comparison = toy_store.compare("toy")
    assert (str(comparison.old), comparison.counts) == ("toy@1", {"changed": 3})


def test_a_sense_moves_its_word_by_its_weight(toy_store):
    toy_store.review("toy", "fine", "reject", synset="4-n", dimensions="valence")
    assert values(toy_store, "fine") == {"valence": pytest.approx(0.16 + 0.3 * 0.5)}
    assert toy_store.query("unbalanced-shares").is_empty()


def test_undoing_gives_back_the_evidence_also_after_an_export(toy_store, tmp_path):
    before = toy_store.explain("toy", "dire").entry
    toy_store.review("toy", "dire", "reject")
    toy_store.export("toy", tmp_path / "toy.ttl")
    other = affectkg.Store(tmp_path / "other")
    other.import_lexicon(tmp_path / "toy.ttl", name="toy")
    for store in (toy_store, other):
        store.review("toy", "", "undo")
        assert store.explain("toy", "dire").entry == before
        assert store.reviews("toy")["in_force"].to_list() == [False, False]


@pytest.mark.parametrize(
    ("term", "decision", "options", "message"),
    [
        ("dire", "set", {"values": {"fear": -0.5}}, "outside 0..1"),
        ("dire", "set", {"values": {"fear": float("nan")}}, "outside"),
        ("dire", "set", {"values": {"faer": 0.5}}, "Did you mean 'fear'"),
        ("dire", "set", {"values": 0.5}, "Name the dimension"),
        ("dire", "set", {}, "Give the value"),
        ("dire", "undo", {}, "no such review"),
        ("dire", "block", {"other": "moon"}, "lead to: bad, good"),
        ("good", "accept", {"dimensions": "fear"}, "no value"),
        ("", "reject", {}, "Name the term"),
        ("dire", "delete", {}, "no decision 'delete'"),
    ],
)
def test_a_mistake_changes_nothing(toy_store, term, decision, options, message):
    with pytest.raises(InputError, match=message):
        toy_store.review("toy", term, decision, **options)
    assert len(toy_store.list(versions=True)) == 1


@pytest.mark.filterwarnings("ignore::affectkg.AffectWarning")
@pytest.mark.parametrize("seed", range(3))
def test_versions_never_change_whatever_follows(toy_store, toy_folder, seed):
    dice, kept = random.Random(seed), {"toy@1": lines(toy_folder, "toy")}
    for _ in range(25):
        step, old = dice.random(), dice.choice(list(kept))
        if step < 0.15 and len(kept) > 1:
            toy_store.remove(old)
            del kept[old]
            continue
        if step < 0.3 and old != list(kept)[-1]:
            version = toy_store.rollback(old)
            assert lines(toy_folder, "toy") == kept[old]
        elif step < 0.45 and any(toy_store.reviews("toy")["in_force"].to_list()):
            version = toy_store.review("toy", "", "undo")
        else:
            term, synset = dice.choice([("dire", ""), ("good", ""), ("fine", "1-a"), ("fine", "")])
            score = {dice.choice(["fear", "valence"]): dice.choice([0, 0.25, 1])}
            version = toy_store.review("toy", term, "set", values=score, synset=synset)
        kept[str(version)] = now = lines(toy_folder, "toy")
        assert version.triples == len(set(now)) + 2 == len(now) + 2
        assert len(version.graphs) < 10
    for reference, expected in kept.items():
        assert lines(toy_folder, reference) == expected
    assert toy_store.validate("toy").conforms
    assert not [f for f in toy_store.audit("toy").findings if f.code in ("E101", "E102", "E105")]


def test_no_decision_is_lost_to_another_writer(toy_folder):
    def decide(score):
        return affectkg.Store(toy_folder).review("toy", "dire", "set", values={"fear": score / 10})

    with ThreadPoolExecutor(4) as pool:
        assert {version.number for version in pool.map(decide, range(8))} == set(range(2, 10))
    assert affectkg.Store(toy_folder).reviews("toy")["number"].to_list() == list(range(1, 9))


def test_a_spread_version_is_queried_whole_or_not_at_all(toy_store):
    toy_store.review("toy", "dire", "reject")
    graph = "<https://w3id.org/affectkg/lexicon/toy/version/1>"
    count = toy_store.query(f"SELECT (COUNT(*) AS ?n) FROM {graph} {{ ?s ?p ?o }}").item()
    assert count == toy_store.list(versions=True)["triples"][0]
    with pytest.raises(InputError, match="after FROM"):
        toy_store.query(f"SELECT * {{ GRAPH {graph} {{ ?s ?p ?o }} }}")


def test_a_decision_that_may_miss_its_aim_gets_a_warning(store, tmp_path):
    (tmp_path / "w.csv").write_text("term,valence\nkill,-1\nkilled,-1\nabuse*,-1\n")
    store.import_lexicon(tmp_path / "w.csv", name="w")
    for term, warning in (("kil", "misspelt"), ("kill", "not rejected with 'kill': killed")):
        with pytest.warns(affectkg.AffectWarning, match=warning):
            store.review("w", term, "reject")
    store.review("w", "abuse", "set", values=-0.5)
    store.review("w", "abuse", "reject")
    with pytest.warns(affectkg.AffectWarning, match="still under review 3"):
        store.review("w", "abuse", "undo")
    with pytest.warns(affectkg.AffectWarning, match="entry of its own, and 'abuse' is unchanged"):
        store.review("w", "abuses", "reject")
    with pytest.warns(affectkg.AffectWarning, match="wildcards still match the rejected abuses"):
        store.export("w", tmp_path / "w.dic")


def test_formulas_stay_text(store, command, tmp_path):
    (tmp_path / "w.csv").write_text("term,valence\nnice,0.5\n")
    store.import_lexicon(tmp_path / "w.csv", name="w")
    store.review("w", "=1+1", "set", values=1, reason="=2+2")
    store.export("w", tmp_path / "w.xlsx", words=True)
    cell = openpyxl.load_workbook(tmp_path / "w.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    row = command("review", "w", "--store", tmp_path / "store").stdout.splitlines()[1]
    assert ",'=1+1," in row and row.endswith(",'=2+2")


@pytest.mark.parametrize("synset", ["", "1-a"])
def test_accepting_after_rejecting_gives_the_value_from_before(toy_store, synset):
    def senses():
        found = toy_store.explain("toy", "fine").entry.senses
        return [sense.values["valence"].score for sense in found[:2]]

    toy_store.review("toy", "fine", "reject", synset=synset, dimensions="valence")
    rejected = values(toy_store, "fine")
    toy_store.review("toy", "fine", "accept", synset=synset)
    assert (values(toy_store, "fine"), senses()) == ({"valence": 0.16}, [0.6, -0.5])
    assert toy_store.validate("toy").conforms
    toy_store.review("toy", "", "undo")
    assert values(toy_store, "fine") == rejected


def test_accepting_after_rejecting_keeps_an_earlier_correction(toy_store):
    toy_store.review("toy", "dire", "set", values={"fear": 0.9})
    toy_store.review("toy", "dire", "reject")
    toy_store.review("toy", "dire", "accept")
    assert values(toy_store, "dire") == {"valence": -0.8, "fear": 0.9}


@pytest.mark.parametrize(
    ("decision", "options"),
    [
        ("accept", {}),
        ("reject", {}),
        ("reject", {"synset": "3-s"}),
        ("set", {"values": {"fear": 0.9}}),
        ("block", {"other": "bad"}),
    ],
)
def test_a_decision_that_changes_nothing_stores_nothing(toy_store, decision, options):
    first = toy_store.review("toy", "dire", decision, **options)
    with pytest.warns(affectkg.AffectWarning, match="Nothing was stored"):
        assert toy_store.review("toy", "dire", decision, **options) == first
    undone = toy_store.review("toy", "", "undo", number=1)
    with pytest.warns(affectkg.AffectWarning, match="Nothing was stored"):
        assert toy_store.review("toy", "", "undo", number=1) == undone
    assert values(toy_store, "dire") == {"valence": -0.8, "fear": 0.4}


def test_a_review_that_cannot_apply_is_reported_and_kept(store, tmp_path):
    (tmp_path / "first.csv").write_text("term,valence\nnice,0.5\nmean,-0.5\n")
    (tmp_path / "second.csv").write_text("term,joy\nnice,0.5\n")
    store.import_lexicon(tmp_path / "first.csv", name="w", language="en")
    store.review("w", "nice", "set", values=-0.5)
    with pytest.warns(affectkg.AffectWarning, match="Review 1, of 'nice', cannot apply"):
        store.import_lexicon(tmp_path / "second.csv", name="w", language="en")
    store.import_lexicon(tmp_path / "first.csv", name="w", language="en")
    assert values(store, "nice", "w") == {"valence": -0.5}


def test_undoing_takes_out_a_sense_that_the_review_added(store, tmp_path):
    (tmp_path / "w.csv").write_text("term,valence\nhappy,0.5\nsad,-0.5\n")
    store.import_lexicon(tmp_path / "w.csv", name="w", language="en")
    store.review("w", "happy", "set", values=0.9, synset="01148283-a")
    store.review("w", "happy", "undo")
    assert store.explain("w", "happy").entry == store.explain("w@1", "happy").entry
