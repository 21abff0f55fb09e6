"""A floor under each headline accuracy, on samples of the benchmarks' data where that is present.

Each floor lies a little below what docs/benchmarks.md reports, by more than processors differ.
"""

import numpy as np
import pytest
from sklearn.metrics import f1_score, recall_score, roc_auc_score

from affectkg import Store
from benchmarks import labelled_texts, tasks, text_quality


@pytest.fixture(scope="module")
def models(reference, real_resources, tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("accuracy"))
    store.expand("sentiment", name="sentiment")
    store.expand("plutchik", name="plutchik", size=1000)
    store.expand(reference / "seeds/standard.csv", name="standard", size=50)
    return store


def scored(store, lexicon, table, **options):
    return store.score(lexicon, table.select("text"), **options).fill_null(0)


def test_the_polarity_of_words(models):
    signs = {word: sign for word, sign in tasks.socialsent("inquirer").items() if sign}
    words = [word for word in signs if word not in tasks.seeds_of("standard")]
    values = models.rate("standard", words)["valence"]
    assert roc_auc_score([signs[word] for word in words], values) > 0.982


@pytest.mark.parametrize(("mode", "floor"), [("contextual", 0.77), ("lexical", 0.57)])
def test_the_sentiment_of_texts(models, mode, floor):
    correlations = [
        np.corrcoef(scored(models, "sentiment", table, mode=mode)["valence"], table["gold"])[0, 1]
        for table in labelled_texts.sentiment_sets(200).values()
    ]
    assert np.mean(correlations) > floor


def test_the_classes_of_tweets(models):
    tweets = labelled_texts.sample(labelled_texts.tweets(), 600)
    found = text_quality.classes(scored(models, "sentiment", tweets))
    assert recall_score(tweets["gold"], found, average="macro") > 0.62
    airline = labelled_texts.sample(labelled_texts.airline(), 600)
    found = text_quality.classes(scored(models, "sentiment", airline))
    assert f1_score(airline["gold"], found, average="macro") > 0.64


def test_the_emotions_of_texts(models):
    lines = labelled_texts.sample(labelled_texts.xed(), 1000)
    assert text_quality.mean_auc(lines["gold"], scored(models, "plutchik", lines)) > 0.73
