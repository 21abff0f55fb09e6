import importlib
import pickle
import shutil
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from affectkg import AffectWarning, InputError, ResourceError, Store
from affectkg.integrations.sklearn import AffectFeatures

TEXTS = ["So rude.", "Not rude at all.", "Friendly!", "Never friendly."]


@pytest.fixture
def features(words_store):
    return AffectFeatures("words", store=words_store)


@pytest.mark.parametrize(
    "given", [list, iter, np.array, pd.Series, pl.Series, pd.DataFrame, pl.DataFrame]
)
def test_the_features_are_the_scores(features, words_store, given):
    expected = words_store.score("words", TEXTS).select("valence", "matches")
    found = features.set_params(with_matches=True).fit_transform(given(TEXTS))
    assert found.tolist() == expected.to_numpy().tolist()
    assert features.get_feature_names_out().tolist() == expected.columns


def test_a_topic_has_a_relevance(real_store):
    features = AffectFeatures("tv", store=real_store).set_output(transform="polars")
    found = features.fit_transform(["A dull show."])
    assert found.equals(real_store.score("tv", "A dull show.").select(found.columns))
    assert found.width == len(features.scorer_.dimensions) + len(
        features.scorer_.model.topical_dimensions
    )


def test_columns_of_a_frame(features):
    frame = pd.DataFrame({"title": TEXTS, "body": [None, *TEXTS[:3]], "stars": 1}, list("abca"))
    columns = make_column_transformer(
        (features, "title"), (features, ["title", "body"]), verbose_feature_names_out=False
    )
    found = columns.set_output(transform="pandas").fit_transform(frame)
    assert list(found.columns) == ["valence", "title_valence", "body_valence"]
    assert found.index.equals(frame.index)
    assert found["body_valence"].tolist() == [0, *found["valence"][:3]]
    with pytest.raises(ValueError, match="same order"):
        features.fit(frame[["title", "body"]]).transform(frame[["body", "title"]])


def test_a_text_in_another_language_is_filled_in(features):
    texts = ["Das Personal war leider nicht sehr freundlich."]
    with pytest.warns(AffectWarning, match="not in English"):
        assert features.fit_transform(texts).tolist() == [[0]]
        assert np.isnan(features.set_params(fill_value=np.nan).transform(texts)).all()


def test_a_grid_search_on_two_processes(features):
    grid = {"affectfeatures__rules": [False, True]}
    search = GridSearchCV(make_pipeline(features, LogisticRegression()), grid, cv=2, n_jobs=2)
    search.fit(TEXTS * 2, [0, 1, 1, 0] * 2)
    assert search.cv_results_["mean_test_score"].tolist() == [0.5, 1]


def test_a_fitted_one_keeps_its_version(words_folder, tmp_path):
    folder = shutil.copytree(words_folder, tmp_path / "store")
    fitted = AffectFeatures("words", store=Store(folder)).fit(TEXTS)
    before = fitted.transform(TEXTS).tolist()
    Store(folder).review("words", "rude", "reject")
    assert fitted.transform(TEXTS).tolist() == before
    assert clone(fitted).fit_transform(TEXTS).tolist() != before
    saved = pickle.dumps(fitted)
    shutil.rmtree(folder)
    loaded = pickle.loads(saved)
    assert (str(loaded.version_), loaded.transform(TEXTS).tolist()) == ("words@1", before)


def test_mistakes_are_named(features):
    with pytest.raises(NotFittedError):
        features.transform(TEXTS)
    with pytest.raises(InputError, match="not one text"):
        features.fit("So rude.")
    with pytest.raises(InputError, match="no text: 4"):
        features.fit(pd.DataFrame({"text": TEXTS, "stars": 4}))


def test_without_the_extra_the_install_command_is_given(monkeypatch):
    monkeypatch.setattr("affectkg._support.extras.find_spec", lambda _name: None)
    monkeypatch.delitem(sys.modules, "affectkg.integrations.sklearn")
    with pytest.raises(ResourceError, match=r'pip install "\.\[sklearn\]"'):
        importlib.import_module("affectkg.integrations.sklearn")
