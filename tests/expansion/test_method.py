"""The method on the real WordNet and embeddings."""

import math
import re
import statistics
from dataclasses import replace

import numpy as np
import pytest

from affectkg import AffectWarning, InputError, resources
from affectkg._support.arrays import unit_rows
from affectkg.core.lexicon import Origin
from affectkg.core.provenance import Channel
from affectkg.expansion import method, senses
from affectkg.expansion.settings import SENSE_RULES, ExpansionSettings
from affectkg.formats.seeds import read_seeds
from affectkg.rdf import writer
from affectkg.rdf.models import built_in_models

pytestmark = pytest.mark.usefixtures("real_resources")

POINTERS = {
    "antonym": "!", "similar": "&$", "also": "^", "derivation": "+", "pertainym": "\\",
    "participle": "<", "hypernym": "@", "entails": "*", "causes": ">", "attribute": "=",
}  # fmt: skip
MIXED = {
    "valence": {"positive": ["good", "kind", "clean"], "negative": ["bad", "cruel", "dirty"]},
    "fear": {"terror": 1, "afraid": 0.6, "recurring nightmares": 0.5},
}


def grow(source, how="diffusion", **settings):
    return method.expand(
        *read_seeds(source, built_in_models()), ExpansionSettings(**settings), method=how
    )


def expanded_values(lexicon):
    return [
        (sense, lexicon.model.dimension(name), value)
        for entry in lexicon.entries
        for sense in entry.senses
        for name, value in sense.values.items()
        if value.origin is Origin.EXPANDED
    ]


def scores(lexicon, dimension):
    return {e.term: e.values[dimension].score for e in lexicon.entries if dimension in e.values}


@pytest.fixture(scope="module")
def broadcaster(real_resources):
    return grow("broadcaster")


@pytest.mark.parametrize("how", method.METHODS)
def test_the_shares_alone_make_the_raw_score(how):
    """With every share kept, nothing is left for the remainder to hide."""
    values = expanded_values(grow(MIXED, how, size=150, shares=1000))
    assert len(values) > 150
    assert max(abs(value.remainder) for _, _, value in values) < 1e-4


def test_every_value_adds_up_and_is_calibrated_from_its_sum(broadcaster):
    for _, _, value in expanded_values(broadcaster):
        total = sum(share.amount for share in value.shares) + value.remainder + value.baseline
        assert math.isclose(total, value.raw_score, abs_tol=1e-9)
        assert math.isclose(math.tanh(total), value.score, abs_tol=1e-6)


def test_every_cited_edge_is_in_wordnets_own_files_and_the_paths_connect(broadcaster):
    folder = resources.folder(resources.resource("wordnet"))
    names = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}
    files = {pos: (folder / f"data.{name}").read_bytes() for pos, name in names.items()}
    seed_concepts = {
        (share.seed, sense.concept)
        for entry in broadcaster.entries
        for sense in entry.senses
        for value in sense.values.values()
        for share in value.shares
        if share.channel is Channel.GIVEN
    }
    edges = set()
    for sense, _, value in expanded_values(broadcaster):
        for share in value.shares:
            concept = sense.concept
            for edge in share.path:
                assert concept in (edge.start, edge.end)
                concept = edge.end if concept == edge.start else edge.start
            edges.update(share.path)
            if share.channel is Channel.SEED_PATH:
                assert (share.seed, concept) in seed_concepts
                flips = sum(edge.relation == "antonym" for edge in share.path)
                assert share.amount * broadcaster.run.seeds[share.seed] * (-1) ** flips > 0
    assert len(edges) > 1000
    for edge in edges:
        data, offset = files[edge.start.pos], int(edge.start.id[:8])
        line = data[offset : data.index(b"|", offset)].decode()
        kind = edge.end.pos.replace("a", "[as]")
        assert re.search(f" [{re.escape(POINTERS[edge.relation])}] {edge.end.id[:8]} {kind} ", line)


def test_antonyms_part_and_ordinary_words_and_names_stay_out(broadcaster):
    score = scores(broadcaster, "desirability")
    pairs = "accurate inaccurate, competent incompetent, honest dishonest, helpful unhelpful"
    for desired, undesired in map(str.split, pairs.split(", ")):
        assert score[desired] > 0 > score[undesired]
    assert not score.keys() & {"table", "tuesday", "window", "london", "hitler", "einstein"}


def test_a_seed_is_read_in_the_senses_that_suit_the_other_seeds(broadcaster):
    [offensive] = [entry for entry in broadcaster.entries if entry.term == "offensive"]
    rated = {sense.concept.definition: bool(sense.values) for sense in offensive.senses}
    assert rated["causing anger or annoyance"]
    assert not rated["the action of attacking an enemy"]


def test_the_order_of_the_seeds_changes_nothing():
    model, seeds = read_seeds(MIXED, {})
    first, second = (
        method.expand(model, order, ExpansionSettings(size=200)) for order in (seeds, seeds[::-1])
    )
    assert writer.triples("x", first) == writer.triples("x", second)


def test_a_size_counts_entries_and_serves_every_pole():
    lexicon = grow(MIXED, size=99)
    valence = scores(lexicon, "valence").values()
    assert len(lexicon.entries) == 99
    assert min(sum(v > 0 for v in valence), sum(v < 0 for v in valence)) >= 30
    assert len(scores(lexicon, "fear")) >= 30
    assert min(scores(lexicon, "fear").values()) > 0
    with pytest.raises(InputError, match="the seeds alone are 9"):
        grow(MIXED, size=5)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "dimension", "high", "low"),
    [
        ("sentiment", "valence", "marvellous", "dreadful"),
        ("hourglass", "temper", "tranquil", "irate"),
        ("plutchik", "fear", "frightened", "irate"),
        ("vad", "arousal", "frenzied", "placid"),
        ("brand-personality", "sustainability", "recyclable", "posh"),
    ],
)
def test_built_in_models(name, dimension, high, low):
    lexicon = grow(name, size=200)
    assert lexicon.model == built_in_models()[name]
    assert {s.dimension for s in lexicon.run.seeds} == {d.name for d in lexicon.model.dimensions}
    rated = method.rate(lexicon.model, lexicon.run, [(high, ""), (low, "")])
    assert rated[0][dimension] > 0.5 and rated[1][dimension] < 0.45


def test_inflected_seeds_phrases_and_words_that_wordnet_lacks():
    lexicon = grow(
        {"desired": ["delights", "eco-friendly"], "undesired": ["not reliable", "let down"]},
        size=60,
    )
    score = scores(lexicon, "desirability")
    assert (score["delight"], score["eco-friendly"], score["let down"]) == (1, 1, -1)
    assert method.rate(lexicon.model, lexicon.run, [("reliable", "")])[0]["desirability"] > 0


def test_senses_of_one_word_can_be_pinned_to_opposite_poles():
    seeds = [
        {"term": "fine", "pos": "adjective", "value": 1},
        {"term": "fine", "pos": "noun", "value": -1},
        {"synset": "01148283-a", "value": 0.5},
    ]
    entries = {entry.term: entry for entry in grow({"seeds": seeds}, size=20).entries}
    given = {
        (sense.concept.pos, sense.values["valence"].score)
        for term in ("fine", "happy")
        for sense in entries[term].senses
        if sense.values and sense.values["valence"].origin is Origin.SEED
    }
    assert given == {("a", 1), ("n", -1), ("a", 0.5)}
    assert entries["fine"].values["valence"].origin is Origin.SENSES


def test_what_can_be_left_out_is_reported_and_the_run_goes_on(tmp_path):
    rows = "good,1 relaible,1 recieve,1 xqzzyk,1 sturdy,0.9 Sturdy,0.2 cheap,1 bad,-1 cheap,-1"
    (tmp_path / "s.csv").write_text("term,value\n" + rows.replace(" ", "\n"))
    with pytest.warns(AffectWarning) as caught:
        lexicon = grow(tmp_path / "s.csv", size=10)
    assert {s.term: s.value for s in lexicon.run.seeds} == {"good": 1, "sturdy": 0.55, "bad": -1}
    patterns = [
        "line 3: .*Did you mean 'reliable'",
        "line 4: .*Did you mean 'receive'",
        "line 5: .*not in WordNet",
        "line 6 .*line 7 .*mean",
        "line 8 .*line 10 .*both poles",
    ]
    for warning, pattern in zip(caught, patterns, strict=True):
        assert re.search(pattern, str(warning.message))


@pytest.mark.filterwarnings("ignore::affectkg.AffectWarning")
@pytest.mark.parametrize(
    "seeds", [{"desired": ["relaible"], "undesired": ["rude"]}, {"undesired": ["rude"]}]
)
def test_an_empty_pole_is_an_error(seeds):
    with pytest.raises(InputError, match="'desired' of desirability has no usable seed"):
        grow(seeds)


def test_rating_replays_the_run(broadcaster):
    stored = scores(broadcaster, "desirability")
    rated = method.rate(broadcaster.model, broadcaster.run, [(term, "") for term in stored])
    assert [row["desirability"] for row in rated] == pytest.approx(list(stored.values()), abs=1e-5)


@pytest.mark.parametrize("how", ["diffusion", "proximity"])
def test_not_even_the_last_bit_of_a_score_depends_on_the_other_terms(broadcaster, how):
    run = replace(
        broadcaster.run, method=how, parameters=broadcaster.run.parameters | {"rounds": 0}
    )
    asked = [("zymurgy", ""), ("unwatchably dull", "")]
    others = [(f"phrase number {number}", "") for number in range(20)]
    beside = method.rate(broadcaster.model, run, others + asked)
    assert method.rate(broadcaster.model, run, asked) == beside[len(others) :]


def test_a_run_with_other_settings_rates_otherwise(broadcaster):
    other = replace(broadcaster.run, parameters=broadcaster.run.parameters | {"carry": 0.1})
    first, second = (
        method.rate(broadcaster.model, run, [("dull", "")]) for run in (broadcaster.run, other)
    )
    assert first != second


@pytest.mark.parametrize("rule", SENSE_RULES)
def test_each_rule_for_senses(rule):
    lexicon = grow("broadcaster", size=20, senses=rule)
    taken = {
        entry.term: [
            sense.concept.definition
            for sense in entry.senses
            if any(value.origin is Origin.SEED for value in sense.values.values())
        ]
        for entry in lexicon.entries
    }
    assert all(taken.values())
    assert "violating or tending to violate or offend against" in taken["offensive"]
    total = sum(len(entry.senses) for entry in lexicon.entries)
    assert (sum(map(len, taken.values())) == total) == (rule == "all")


def test_the_papers_rule_drops_the_sense_that_lies_far_from_the_others():
    usage = unit_rows(np.array([[1, 0.1, 0], [1, 0, 0.1], [1, 0, 0], [0, 1, 0]]))
    assert senses._near_the_centre(usage).tolist() == [True, True, True, False]


def by_proximity(terms, rounds):
    seeds = {"desired": ["honest", "kind"], "undesired": ["boring", "ugly"]}
    lexicon = grow(seeds, "proximity", size=30, rounds=rounds)
    rated = method.rate(lexicon.model, lexicon.run, [(term, "") for term in terms])
    return [row["desirability"] for row in rated]


def test_proximity_reverses_antonyms_although_their_vectors_are_close():
    dishonest, unkind, beautiful = by_proximity(["dishonest", "unkind", "beautiful"], rounds=0)
    assert max(dishonest, unkind) < 0 < beautiful


def test_proximity_does_not_drift():
    truthful, tedious, table = by_proximity(["truthful", "tedious", "table"], rounds=6)
    assert truthful > 0.4 > 0.2 > abs(table) and tedious < -0.4


def test_confidence_falls_where_a_value_hangs_on_one_seed():
    lexicon = grow({"x": ["joy", "delight", "happiness", "cheer", "glee", "carburetor"]}, size=2000)
    value = {entry.term: entry.values["x"] for entry in lexicon.entries}
    lone = value["carburettor"]
    peers = [v for v in value.values() if abs(v.score - lone.score) < 0.05]
    assert lone.confidence < statistics.median(v.confidence for v in peers)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"cary": 1}, "Did you mean 'carry'"),
        ({"carry": "2"}, "up to 1,"),
        ({"steps": "2.5"}, "whole number"),
        ({"ridge": "nan"}, "above 0"),
        ({"senses": "best"}, "agreement"),
    ],
)
def test_unusable_settings(values, message):
    with pytest.raises(InputError, match=message):
        ExpansionSettings.parse(values)
