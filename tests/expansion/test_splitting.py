"""A split is the computation itself: it adds up, and says what is lost without each part."""

from collections import Counter
from dataclasses import asdict, replace

import numpy as np
import polars as pl
import pytest
from scipy import sparse

from affectkg.core.model import Seed
from affectkg.core.provenance import Channel, Run
from affectkg.core.splits import Giver, GiverKind
from affectkg.expansion import folding
from affectkg.expansion.expanding import build_rater
from affectkg.expansion.settings import METHODS, ExpansionSettings
from affectkg.expansion.splitting import accounts_of
from affectkg.formats.seeds.reading import read_seeds
from affectkg.knowledge.knowledge import load_knowledge
from affectkg.lexicons.models import built_in_models

pytestmark = pytest.mark.usefixtures("real_resources")

SEEDS = {
    "valence": {"positive": ["good", "honest", "clean"], "negative": ["bad", "dishonest", "dirty"]},
    "fear": {"terror": 1, "afraid": 0.6},
}
TOPIC = {"service": {"good": ["attentive"], "bad": ["rude", "slow"], "about": ["waiter"]}}
WORDS = "untrustworthy", "filthy", "panic", "table", "waitress", "impolite"


class Traced:
    """The first dimension of some seeds, with the accounts of a few words' senses."""

    def __init__(self, source, method="diffusion", reviews=()):
        model, seeds = read_seeds(source, built_in_models())
        settings = asdict(ExpansionSettings(senses="all", rounds=1))
        run = Run(method, "", 0, settings, (), dict.fromkeys([*seeds, *reviews], 0.0))
        self.rater = build_rater(model, run, with_second_graph(load_knowledge()))
        self.dimension = model.dimensions[0]
        self.rating, _ = self.rater.rate(self.dimension)
        words = [self.rater.knowledge.word(word)[0] for word in WORDS]
        self.senses = np.concatenate([self.rater.inventory.senses_of_word(row) for row in words])
        (self.accounts,) = accounts_of(self.rater, [(self.rating, self.senses)])

    def raw_with(self, weights):
        """Compute the raw scores again from other weights, on the same scale."""
        scores = self.rater.operator(self.dimension).apply(weights.astype(np.float32)[:, None])
        rows = self.rating.ordinary.after(self.senses)
        centred = self.rating.ordinary.subtracted(scores[rows, 0])
        return centred * self.rating.sense_factors[self.senses]

    def lost_without(self, weights):
        return pytest.approx(self.rating.raw[self.senses] - self.raw_with(weights), abs=1e-5)

    def from_source(self, name):
        return [dict(split.sources).get(name, 0) for split in self.accounts.splits]


def with_second_graph(knowledge):
    """Let another graph state WordNet's antonyms."""
    resource = pl.when(relation="antonym").then(pl.lit("conceptnet")).otherwise("resource")
    return replace(knowledge, edges=knowledge.edges.with_columns(resource=resource))


def totals(amounts):
    return [sum(amount for _, amount in own) for own in amounts]


@pytest.fixture(scope="module")
def valence(real_resources):
    return Traced(SEEDS)


@pytest.mark.parametrize("method", METHODS)
def test_a_seeds_share_is_what_is_lost_without_its_weight(method, valence):
    traced = valence if method == "diffusion" else Traced(SEEDS, method)
    raw = pytest.approx(traced.rating.raw[traced.senses], abs=1e-4)
    assert totals(split.givers for split in traced.accounts.splits) == raw
    assert totals(split.sources for split in traced.accounts.splits) == raw
    for row, placed in enumerate(traced.rater.placed_seeds):
        if placed.seed.term in ("dishonest", "terror"):
            weights = traced.rating.weights.copy()
            weights[row] = 0
            giver = Giver(GiverKind.SEED, placed.seed)
            shares = [dict(split.givers).get(giver, 0) for split in traced.accounts.splits]
            assert shares == traced.lost_without(weights)


def test_a_graphs_share_is_what_is_lost_without_its_edges(valence, monkeypatch):
    network = valence.rater.network
    monkeypatch.setattr(network, "transfer", network.transfer.maximum(0))
    assert max(map(abs, valence.from_source("conceptnet"))) > 0.02
    assert valence.from_source("conceptnet") == valence.lost_without(valence.rating.weights)


def test_the_ratings_share_is_what_is_lost_without_their_scores(valence, monkeypatch):
    affect = valence.rater._affect
    monkeypatch.setattr(affect, "_signed", affect._signed * 0)
    assert max(map(abs, valence.from_source("sense-ratings"))) > 0.1
    assert valence.from_source("sense-ratings") == valence.lost_without(valence.rating.weights)


def test_the_main_shares_are_the_nearest_seed_and_the_route(valence):
    shares = valence.accounts.shares[0]
    nearest = [share.seed.term for share in shares if share.channel is Channel.SIMILARITY]
    assert nearest[0] == "dishonest" and not {"good", "honest", "clean"} & set(nearest)
    assert any(share.path for share in shares)


def test_relevance_and_reviews_split_too():
    review = Seed("discourteous", "service", -0.1, review=1)
    traced = Traced(TOPIC, reviews=[review])
    splits = traced.accounts.relevance_splits
    relevance = pytest.approx(traced.rating.relevance[traced.senses], abs=1e-4)
    assert totals(split.givers for split in splits) == relevance
    assert totals(split.sources for split in splits) == relevance
    waitress = traced.rater.inventory.senses_of_word(traced.rater.knowledge.word("waitress")[0])
    givers = Counter(dict(splits[traced.senses.tolist().index(waitress[0])].givers))
    assert givers.most_common(1)[0][0].seed.term == "waiter"

    assert np.abs(traced.accounts.remainders).max() < 1e-4
    impolite = traced.accounts.splits[-1]
    assert dict(impolite.givers)[Giver(GiverKind.SEED, review)] > 0.1
    assert dict(impolite.sources)["reviews"] > 0.1


@pytest.mark.parametrize("by_rows", [True, False])
def test_the_small_shares_of_many_seeds_are_folded_by_pole(by_rows):
    values = np.resize([1.0, -1.0], 300)
    givers = [Giver(GiverKind.SEED, Seed(f"w{n}", "d", value)) for n, value in enumerate(values)]
    amounts = np.random.default_rng(0).normal(size=(5, 300)).astype(np.float32)
    if by_rows:
        table = folding.folded(givers, lambda rows: sparse.csr_array(amounts[rows]), np.arange(5))
    else:
        collected = folding.Folding(givers, 5)
        for columns in np.split(np.arange(300), 10):
            collected.add(columns, amounts[:, columns])
        table = collected.table()
    for row, own in zip(amounts, table.rows(), strict=True):
        listed = dict(own)
        assert len(listed) == 42 and givers[np.abs(row).argmax()] in listed
        positive = [
            amount
            for giver, amount in listed.items()
            if (giver.seed.value if giver.seed else giver.sign) > 0
        ]
        assert sum(positive) == pytest.approx(row[values > 0].sum(), abs=1e-3)
