import io

import polars as pl
import pytest

from affectkg import InputError


@pytest.mark.parametrize("method", ["score", "score_each", "track"])
def test_an_unknown_option_is_named(words_store, method):
    with pytest.raises(InputError, match=r"no option 'text_colum'\. Did you mean 'text_column'"):
        getattr(words_store, method)("words", pl.DataFrame({"text": ["rude"]}), text_colum="text")


def test_a_scorer_takes_no_option_about_reading(words_store):
    with pytest.raises(InputError, match="no option 'sheet'"):
        words_store.scorer("words", sheet="first")


def test_a_scorer_is_kept_for_the_same_options(words_store):
    plain = words_store.scorer("words")
    assert words_store.scorer("words") is plain
    assert words_store.scorer("words", rules=False) is not plain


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
