import json
import re
import shutil

import pyoxigraph as ox
import pytest

import affectkg
from affectkg.rdf.vocabulary import AKG, PROV, VARTRANS

TV = "https://w3id.org/affectkg/lexicon/tv"
VALUE = f"{TV}/entry/imbalanced#00894757-a/value/desirability"
WORD = f"{TV}/entry/imbalanced#word/value/desirability"
EDGE = f"{TV}/concept/00893441-a#antonym/00894757-a"


def tampered(real_folder, tmp_path, *edits):
    """Copy the store, and give some nodes another value behind its back."""
    folder = shutil.copytree(real_folder, tmp_path / "copy")
    generation = json.loads((folder / "affectkg-store.json").read_text())["generation"]
    database = ox.Store(folder / "generations" / generation)
    for subject, predicate, value in edits:
        pattern = ox.NamedNode(subject), ox.NamedNode(predicate[1:-1])
        old = list(database.quads_for_pattern(*pattern, None))
        for quad in old:
            database.remove(quad)
        new = ox.NamedNode(value) if isinstance(value, str) else ox.Literal(value)
        database.add(ox.Quad(*pattern, new, old[0].graph_name))
    database.flush()
    return folder


def failures(audit):
    return {(f.code, f.subject) for f in audit.findings if f.code[0] == "E" and f.subject != TV}


def test_a_sound_lexicon_passes_with_advice(real_folder, command, tmp_path):
    done = command(
        "audit",
        "tv",
        "--replay",
        "--format=json",
        "--html",
        tmp_path / "a.html",
        "--store",
        real_folder,
    )
    assert done.returncode == 0
    found = {(one["code"], one["subject"]) for one in json.loads(done.stdout)}
    assert ("W206", "transparent") in found
    assert not re.search(r'(src|href)="(?!#|data:)', (tmp_path / "a.html").read_text())


def test_one_changed_value_is_found(real_folder, tmp_path, command):
    folder = tampered(real_folder, tmp_path, (VALUE, AKG.rawScore, -0.5))
    audit = affectkg.Store(folder).audit("tv", replay=True)
    assert failures(audit) == {("E104", VALUE), ("E107", VALUE)} and audit.of("E105")
    assert command("audit", "tv", "--store", folder).returncode == 1


def test_one_changed_edge_is_found_even_under_a_fresh_hash(real_folder, tmp_path):
    store = affectkg.Store(
        tampered(real_folder, tmp_path, (EDGE, VARTRANS.target, f"{TV}/concept/01345307-s"))
    )
    store.export("tv", tmp_path / "tv.nt")
    store.import_lexicon(tmp_path / "tv.nt", name="tv")
    audit = store.audit("tv", replay=True)
    assert failures(audit) == {("E106", EDGE), ("E107", EDGE)} and not audit.of("E105")


def test_a_cycle_is_found(real_folder, tmp_path):
    audit = affectkg.Store(
        tampered(real_folder, tmp_path, (VALUE, PROV.wasDerivedFrom, WORD))
    ).audit("tv")
    assert {("E102", VALUE), ("E102", WORD), ("E101", VALUE)} <= failures(audit)
    assert audit.of("E103")


def test_advice_on_poor_seeds(store):
    store.expand(
        {"positive": ["good", "kind", "happy", "lovely", "horrible"], "negative": ["bad", "awful"]},
        name="p",
        size=300,
    )
    audit = store.audit("p")
    assert audit.passed
    assert [f.subject for f in audit.of("W205") if f.subject != "awful"] == ["horrible"]
    assert [f.subject for f in audit.of("W207")] == ["negative"]
    assert audit.of("W203")
    messages = " ".join(finding.message for finding in audit.findings)
    assert not re.search(r"\d{8}-[nvars]|\d{3}%", messages)


@pytest.mark.parametrize(
    ("code", "words"), [("W201", "happy,0.8\nunhappy,0.6"), ("W208", "jews,-1")]
)
def test_advice_on_an_import(store, tmp_path, code, words):
    (tmp_path / "w.csv").write_text(f"term,valence\n{words}\n")
    store.import_lexicon(tmp_path / "w.csv", name="w")
    assert len(store.audit("w").of(code)) == 1


def test_synonyms_far_apart(store, tmp_path):
    (tmp_path / "w.csv").write_text(
        "term,synset,valence\ncar,02958343-n,0.7\nauto,02958343-n,-0.4\n"
    )
    store.import_lexicon(tmp_path / "w.csv", name="w")
    assert [finding.subject for finding in store.audit("w").of("W202")] == ["auto"]


def test_findings_can_be_read_and_a_review_settles_them(store, tmp_path):
    (tmp_path / "w.csv").write_text(
        "term,synset,valence\ncar,02958343-n,0.7\nauto,02958343-n,-0.4\n<b>gay,,0.5\n"
    )
    store.import_lexicon(tmp_path / "w.csv", name="w")
    audit = store.audit("w")
    assert 'Both can mean "a motor vehicle' in audit.of("W202")[0].message
    assert repr(audit) == "<Audit of w@1: passed, 4 findings>"
    for drawn in (audit._repr_html_(), audit.of("W208")[0]._repr_html_()):
        assert "&lt;b&gt;gay" in drawn and "<b>" not in drawn
    store.review("w", "auto", "accept")
    assert not store.audit("w").of("W202")
