"""A text in another language is reported, and not scored as if it were English."""

import pytest

from affectkg.errors import collected_warnings
from affectkg.scoring import batch_runner

GERMAN = "Das Zimmer war leider nicht sauber und die Dusche war kalt, rude."


@pytest.fixture(scope="module")
def score(words_store):
    return words_store.scorer("words", mode="lexical")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (GERMAN, "de"),
        (f'"{GERMAN}"', "de"),
        ("L'hiver est très rude dans cette ville.", "fr"),
        ("<p>La habitación estaba muy sucia y nadie vino.</p>", "es"),
        ("Nie polecam, jedzenie było bardzo zimne.", "pl"),
        ("Это был очень плохой день.", "ru"),
        ("部屋はとてもきれいでした。", "ja"),
        ("房间很干净", "zh"),
    ],
)
def test_other_languages_have_no_scores(score, text, language):
    result = score(text)
    assert (result.other_language, result.values) == (language, {"valence": None})
    assert not result.matches and result.dominant is None


@pytest.mark.parametrize(
    "text",
    [
        "Rio de Janeiro, Los Angeles, Buenos Aires, Las Vegas",
        "Oscar de la Renta meets Ursula von der Leyen",
        "The crème brûlée had a certain je ne sais quoi, and the café was friendly.",
        f'The sign said "{GERMAN}"',
        "We had 寿司 in 東京 and it was friendly.",
        "Die hard fans pour in",
        "Très bien",
        "¯\\_(ツ)_/¯",
    ],
)
def test_english_and_what_cannot_be_told_is_scored(score, text):
    result = score(text)
    assert result.other_language is None and result.values["valence"] is not None


@pytest.mark.parametrize("by", ["text", "sentence"])
def test_tables_have_empty_cells_and_the_run_has_one_warning(words_store, monkeypatch, by):
    monkeypatch.setitem(batch_runner.BATCH_BYTES, "lexical", 1)
    with collected_warnings() as warnings:
        table = words_store.score("wheel", [GERMAN, "Cheerful", GERMAN], mode="lexical", by=by)
    assert table["joy"].is_null().to_list() == [True, False, True]
    assert table["polarity"].is_null().to_list() == [True, False, True]
    assert table["matches"].to_list() == [0, 1, 0]
    [warning] = warnings
    assert "scores: 2." in warning and "--language de" in warning


def test_a_foreign_sentence_in_an_english_text_is_scored(words_store):
    text = f"We asked the porter what he thought of our room, and this is what he wrote. {GERMAN}"
    scores = words_store.score_each("words", [text], mode="lexical", by="sentence")
    assert [len(score.matches) for score in scores] == [0, 1]


def test_a_named_language_is_not_checked(words_store):
    assert words_store.scorer("words", mode="lexical", language="en")(GERMAN).matches
