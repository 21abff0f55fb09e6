"""Whole expansions: what they keep, and the evidence for it."""

import math
import re
import statistics

import pytest

from affectkg import InputError, resources
from affectkg.core.lexicon import Origin
from affectkg.core.provenance import Channel
from affectkg.expansion import expanding, replaying
from affectkg.expansion.settings import ExpansionSettings
from affectkg.formats.seeds.reading import read_seeds
from affectkg.lexicons.models import built_in_models
from affectkg.rdf import writer
from tests.expansion.helpers import grow, scores

pytestmark = pytest.mark.usefixtures("real_resources")

POINTERS = {
    "antonym": "!", "similar": "&$", "also": "^", "derivation": "+", "pertainym": "\\",
    "participle": "<", "hypernym": "@", "entails": "*", "causes": ">", "attribute": "=",
}  # fmt: skip


MIXED = {
    "valence": {"positive": ["good", "kind", "clean"], "negative": ["bad", "cruel", "dirty"]},
    "fear": {"terror": 1, "afraid": 0.6, "recurring nightmares": 0.5},
}


def expanded_values(lexicon):
    return [
        (sense, lexicon.model.dimension(name), value)
        for entry in lexicon.entries
        for sense in entry.senses
        for name, value in sense.values.items()
        if value.origin is Origin.EXPANDED
    ]


@pytest.fixture(scope="module")
def mixed(real_resources):
    return grow(MIXED, size=99)


def test_every_value_is_calibrated_from_the_sum_of_its_split(broadcaster):
    for _, _, value in expanded_values(broadcaster):
        total = sum(amount for _, amount in value.split.givers)
        assert math.isclose(math.tanh(total), value.score, abs_tol=1e-4)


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
    assert len(edges) > 100
    for edge in edges:
        data, offset = files[edge.start.pos], int(edge.start.id[:8])
        line = data[offset : data.index(b"|", offset)].decode()
        kind = edge.end.pos.replace("a", "[as]")
        assert re.search(f" [{re.escape(POINTERS[edge.relation])}] {edge.end.id[:8]} {kind} ", line)


def test_antonyms_part_and_ordinary_words_and_names_stay_out(broadcaster):
    score = scores(broadcaster, "desirability")
    pairs = "unbiased biased, truthful untruthful, honest dishonest, dependable unreliable"
    for desired, undesired in map(str.split, pairs.split(", ")):
        assert score[desired] > 0 > score[undesired]
    assert not score.keys() & {"table", "tuesday", "window", "london", "hitler", "einstein"}


def test_the_order_of_the_seeds_changes_nothing(mixed):
    model, seeds = read_seeds(MIXED, built_in_models())
    backwards = expanding.expand(model, seeds[::-1], ExpansionSettings(size=99))
    assert writer.triples("x", backwards) == writer.triples("x", mixed)


def test_a_size_counts_entries_and_serves_every_pole(mixed):
    valence = scores(mixed, "valence").values()
    assert len(mixed.entries) == 99
    assert min(sum(v > 0 for v in valence), sum(v < 0 for v in valence)) >= 30
    assert len(scores(mixed, "fear")) >= 30
    assert min(scores(mixed, "fear").values()) > 0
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
    rated = replaying.rate(lexicon.model, lexicon.run, [(high, ""), (low, "")])
    assert rated[0][dimension] > 0.5 and rated[1][dimension] < 0.45


def test_confidence_falls_where_a_value_hangs_on_one_seed():
    lexicon = grow({"x": ["joy", "delight", "happiness", "cheer", "glee", "carburetor"]}, size=2000)
    value = {entry.term: entry.values["x"] for entry in lexicon.entries}
    lone = value["carburettor"]
    peers = [v for v in value.values() if abs(v.score - lone.score) < 0.05]
    assert lone.confidence < statistics.median(v.confidence for v in peers)
