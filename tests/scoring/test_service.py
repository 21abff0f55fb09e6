import inspect
import io
import pickle
from dataclasses import fields
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

from affectkg import AffectWarning, InputError, Store, report_progress
from affectkg.scoring import batch_runner
from affectkg.scoring.options import ScoringOptions


@pytest.mark.parametrize(
    "method", [Store.scorer, Store.score, Store.score_each, Store.score_pandas]
)
def test_every_option_is_a_documented_keyword_with_the_same_default(method):
    parameters = inspect.signature(method).parameters
    defaults = {field.name: parameters[field.name].default for field in fields(ScoringOptions)}
    assert ScoringOptions.from_arguments(defaults) == ScoringOptions()
    assert [name for name in parameters if f" {name}: " not in method.__doc__] == ["self"]


@pytest.mark.parametrize("method", ["score", "score_each"])
@pytest.mark.parametrize("given", ["absent.csv", "my texts.txt", ["a.csv", "b.parquet"]])
def test_a_file_name_is_not_scored_as_a_text(words_store, tmp_path, monkeypatch, method, given):
    monkeypatch.chdir(tmp_path)
    Path("my texts.txt").write_text("rude")
    with pytest.raises(InputError, match=r"give pathlib\.Path"):
        getattr(words_store, method)("words", given)


def test_a_text_is_not_taken_for_a_file(words_store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rude").write_text("friendly")
    with pytest.warns(AffectWarning, match="also the name of a file"):
        assert words_store.score("words", "rude")["valence"][0] < 0
    for given in ("So rude, see a.csv", ["a.csv", "rude!"], pl.Series(["a.csv"]), "..", ""):
        assert len(words_store.score("words", given))


def test_a_series_may_lack_texts(words_store):
    for kind in (object, "str", "string", "category"):
        scored = words_store.score("words", pd.Series(["rude", None], dtype=kind))
        assert scored["matches"].to_list() == [1, 0]
    with pytest.raises(InputError, match="Item 2 is no text: 7"):
        words_store.score("words", ["rude", 7])


def test_a_scorer_is_short_to_show_and_can_be_pickled(words_store):
    scorer = words_store.scorer("words")
    assert repr(scorer) == "<Scorer words@1, lexical: valence>"
    assert pickle.loads(pickle.dumps(scorer))("not rude") == scorer("not rude")


@pytest.mark.parametrize("kind", ["csv", "parquet", "xlsx", "ndjson", "frame"])
def test_progress_follows_the_scores_up_to_its_total(words_store, tmp_path, monkeypatch, kind):
    monkeypatch.setitem(batch_runner.BATCH_BYTES, "lexical", 500)
    given = frame = pl.DataFrame({"text": [f"Rude, number {number}." for number in range(100)]})
    if kind != "frame":
        given = tmp_path / f"texts.{kind}"
        getattr(frame, "write_excel" if kind == "xlsx" else f"write_{kind}")(given)
    events = []
    with report_progress(events.append):
        scores = words_store.score_each("words", given)
        for _ in range(50):
            next(scores)
        assert 0.3 < events[-1].done / events[-1].total < 0.6
        assert len(list(scores)) == 50
    assert (events[-1].kind, events[-1].done) == ("ended", pytest.approx(events[-1].total))


def test_a_scorer_is_kept_for_the_same_options(words_store):
    plain = words_store.scorer("words")
    assert words_store.scorer("words") is plain
    assert words_store.scorer("words", rules=False) is not plain


def test_sentences_keep_their_order_around_a_text_in_another_language(words_store):
    german = "Das Personal war leider nicht sehr freundlich. Nie wieder."
    texts = ["So rude. Not friendly.", None, german, "Friendly!"]
    with pytest.warns(AffectWarning, match="not in English"):
        scores = list(words_store.score_each("words", texts, by="sentence"))
    alone = ["So rude.", "Not friendly.", german, "Friendly!"]
    assert scores == list(map(words_store.scorer("words"), alone))


def test_results_go_to_a_stream(words_store):
    stream = io.BytesIO()
    assert words_store.score("words", "rude", out=stream).is_empty()
    assert pl.read_csv(stream.getvalue()).equals(words_store.score("words", "rude"))


def test_each_text_or_sentence_comes_with_its_matches(words_store):
    def phrases(by):
        scores = words_store.score_each("words", "So rude. Friendly crew.", by=by)
        return [[match.phrase for match in score.matches] for score in scores]

    assert phrases("text") == [["rude", "Friendly"]]
    assert phrases("sentence") == [["rude"], ["Friendly"]]
