"""The grammar lists of other languages than English. The sentences are model-labelled."""

import pytest

from affectkg import Store, report_progress

CASES = {
    "de": ("sauber", "Es ist sehr sauber.", "Es war nicht sauber.", "Nicht nur sauber."),
    "es": ("limpio", "Está muy limpio.", "No está nada limpio.", "No solo limpio."),
    "fr": ("propre", "C'est très propre.", "Ce n'est pas propre.", "Pas seulement propre."),
    "it": ("pulito", "È molto pulito.", "Non è mai pulito.", "Non solo pulito."),
    "nl": ("schoon", "Het is heel schoon.", "Het was niet schoon.", "Niet alleen schoon."),
    "pt": ("limpo", "Está muito limpo.", "Não está nada limpo.", "Não só limpo."),
}


def scorer_of(word, language, folder):
    store = Store(folder)
    store.import_lexicon({word: 0.6}, name="words", language=language)
    return store.scorer("words")


@pytest.mark.parametrize("language", CASES)
def test_modifiers_negators_and_idioms_are_read(real_resources, tmp_path, language):
    texts = CASES[language]
    scorer = scorer_of(texts[0], language, tmp_path)
    plain, strengthened, negated, in_idiom = (scorer(text).values["valence"] for text in texts)
    assert negated < 0 < plain < strengthened
    assert in_idiom == pytest.approx(plain)


def test_a_language_with_no_list_is_named(real_resources, tmp_path):
    events = []
    with report_progress(events.append):
        scorer_of("puhdas", "fi", tmp_path)
    assert any("negation is not read" in event.text for event in events)
