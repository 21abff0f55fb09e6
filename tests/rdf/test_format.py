"""Lists of shares, batches, and the upgrade of format 1."""

import gzip
import json
import random
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyoxigraph as ox
import pytest

from affectkg._support import bundled
from affectkg.core.lexicon import Entry, Sense
from affectkg.core.provenance import Label
from affectkg.core.splits import Amounts
from affectkg.errors import InputError
from affectkg.rdf import iris, share_lists, triples, writer
from affectkg.rdf.upgrading import upgraded_lines
from affectkg.rdf.validation import violations
from affectkg.rdf.vocabulary import AKG, DCT, PRIVATE, PROV, RDF, RDFS, text
from tests import toy

EXPORT = Path(__file__).parents[1] / "stores/format-1-reviewed.ttl.gz"
DERIVATIONS = Path(bundled.QUERIES).parent / "data/examples/derivations.rq"


def named_first():
    """Propagated, with a concept whose values are written after the concept itself."""
    lexicon = toy.propagated_lexicon()
    name = Entry("a name", (Sense(lexicon.entries[0].senses[0].concept, 1.0),), {})
    return replace(lexicon, entries=(name, *lexicon.entries))


LEXICONS = [toy.toy_lexicon, toy.topical_lexicon, toy.reviewed_lexicon, named_first]


@pytest.fixture(scope="module")
def former():
    """The name and the lines of an export of format 1."""
    parsed = ox.parse(gzip.decompress(EXPORT.read_bytes()), ox.RdfFormat.TURTLE)
    store = ox.Store()
    store.extend(parsed)
    lines = triples.lines((one.subject, one.predicate, one.object) for one in store)
    return triples.subject_of(lines[0]).removeprefix(iris.BASE).partition("/")[0], lines


def test_any_list_has_records_of_one_length_and_is_read_back():
    chance = random.Random(0)
    for _ in range(200):
        keys = [str(key) for key in chance.sample(range(1, 2000), chance.randrange(12))]
        amounts = [chance.choice([9.9999999, -1e-6, chance.uniform(-200, 200)]) for _ in keys]
        spelt = share_lists.spell_amounts(keys, amounts)
        assert len(set(map(len, spelt.split(";")[:-1]))) <= 1
        rounded = [round(amount, 6) for amount in amounts]
        assert share_lists.read_amounts(spelt) == list(zip(keys, rounded, strict=True))


def test_amounts_that_round_to_zero_are_left_out():
    amounts = Amounts("abcd", np.array([0.25, 0, -1e-8, -0.5], np.float32))
    assert amounts == Amounts.of({"d": -0.5, "a": 0.25})


@pytest.mark.parametrize("make", LEXICONS)
def test_batches_hold_each_triple_once_and_are_valid_alone(make):
    batches = list(writer.batches("toy", make(), size=1))
    assert len(batches) == len(make().entries)
    assert [batch.violations() for batch in batches] == [[]] * len(batches)
    lines = Counter(line for batch in batches for line in batch.lines)
    assert lines == Counter(set(writer.triples("toy", make())))


def test_a_later_batch_is_checked_too():
    *_, last = writer.batches("toy", toy.toy_lexicon(), size=1)
    last.lines[:] = [line for line in last.lines if AKG.mainShares not in line]
    assert {one.constraint for one in last.violations()} == {"MinCount"}


@pytest.mark.parametrize("make", LEXICONS)
def test_a_lexicon_is_valid_without_private_data_and_needs_no_upgrade(make):
    lines = writer.triples("toy", make())
    assert not violations("".join(one for one in lines if triples.terms_of(one)[1] not in PRIVATE))
    assert upgraded_lines("toy", list(lines)) == lines


def test_the_derivations_of_format_1_can_be_made_again_from_the_upgrade(former):
    name, lines = former
    upgraded = upgraded_lines(name, list(lines))
    assert not violations("".join(upgraded))
    store = ox.Store()
    store.load("".join(upgraded), ox.RdfFormat.N_TRIPLES)
    made = triples.lines(store.query(DERIVATIONS.read_text("utf-8")))

    def shares(lines):
        nodes = {triples.terms_of(line)[0] for line in lines if f" {AKG.channel} " in line}
        found = defaultdict(set)
        for node, predicate, value in map(triples.terms_of, lines):
            if node in nodes and predicate == AKG.share:
                found[node, predicate] = pytest.approx(float(value.split('"')[1]), abs=1e-6)
            elif node in nodes and predicate in (PROV.entity, AKG.channel, DCT.source, AKG.via):
                found[node, predicate].add(value)
        return found

    expected = shares(lines)
    found = shares(made)
    assert len(expected) > 100
    assert found.keys() == expected.keys()
    for key, value in expected.items():
        assert value == getattr(found[key], "expected", found[key]), key


def test_labels_and_a_report_in_json_become_what_is_written_today():
    lexicon = toy.propagated_lexicon()
    labels = (*lexicon.run.labels, Label('a "café"', "", {"fear": 1 / 3}))
    today = writer.triples("toy", replace(lexicon, run=replace(lexicon.run, labels=labels)))
    run = next(triples.subject_of(line) for line in today if line.endswith(f"{AKG.Run} .\n"))
    new_terms = ("/rating/", "#report/", AKG.term, AKG.synset, AKG.formatVersion)
    lines = [line for line in today if not any(term in line for term in new_terms)]
    for label in labels:
        written = json.dumps({"term": label.term, "synset": label.synset, "scores": label.scores})
        node = f"<{iris.Iris('toy').label(label.key)}>"
        lines.append(triples.line(node, f"<{AKG.iri}ratings>", text(written)))
    report = [(RDFS.label, text("report")), (RDF.value, text(json.dumps(lexicon.run.report)))]
    lines += triples.about(f"<{run}#report>", report)
    lines.append(triples.line(f"<{run}>", AKG.parameter, f"<{run}#report>"))
    assert sorted(upgraded_lines("toy", lines)) == sorted(today)


def test_a_damaged_export_is_refused_by_name(former):
    name, lines = former
    with pytest.raises(InputError, match=r"/value/.* cannot be upgraded"):
        upgraded_lines(name, [line for line in lines if f" {PROV.entity} " not in line])
