"""One morphology: its rules, and that every command finds the same entry for a form."""

import re
import unicodedata
import warnings

import polars as pl
import pytest
import requests
from hypothesis import given, settings
from hypothesis import strategies as st

import affectkg
from affectkg import InputError
from affectkg.core.terms import spellings
from affectkg.sources.wordnet.morphology import regular_forms
from affectkg.sources.wordnet.tables import load_wordnet
from tests.servers import affectkg_server
from tests.wordlist import add_words

TERMS = [
    *("care", "new", "numb", "off", "good", "well", "hop", "tape", "fail", "worry", "mouse"),
    *("let down", "disable", "doomscroll", "hero", "friend*", "friendly", "loss of face", ":-*"),
]
# No two scores are alike, so a score tells which entry gave it.
SCORES = {term: round(0.05 * number, 2) for number, term in enumerate(TERMS, 1)}


def imported(folder, scores, language):
    rows = "".join(f"{term},{score}\n" for term, score in scores.items())
    (folder / "list.csv").write_text(f"term,valence\n{rows}", encoding="utf-8")
    store = affectkg.Store(folder / "store")
    store.import_lexicon(folder / "list.csv", name="list", language=language, scales={"": "-1..1"})
    return store


@pytest.fixture(scope="module")
def english(real_resources, tmp_path_factory):
    store = imported(tmp_path_factory.mktemp("forms"), SCORES, "en")
    return store, store.scorer("list")


def entries_for(store, scorer, typed):
    """Give the entries that `explain`, `rate` and `score` take a typed term for."""
    try:
        explained = store.explain("list", typed).entry.term
    except InputError:
        explained = None
    with warnings.catch_warnings(action="ignore"):
        rated = store.rate("list", [typed])["valence"].item()
    by_score = {score: term for term, score in store.query("word-values")["term", "value"].rows()}
    whole = [match for match in scorer(f"({typed})").matches if match.phrase == typed]
    return {explained, by_score.get(rated), whole[0].entry if whole else None}


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        *(
            (word, None)
            for word in ("career", "news", "number", "offer", "hoping", "disabled", ":-P")
        ),
        ("cared", "care"),
        ("Newest", "new"),
        ("hopped", "hop"),
        ("taped", "tape"),
        ("mice", "mouse"),
        ("heroes", "hero"),
        ("lets us down", "let down"),
        ("losses of face", "loss of face"),
        ("doomscrolling", "doomscroll"),
        ("friendliest", "friendly"),
        ("friendship", "friend*"),
    ],
)
def test_the_entry_of_a_form(english, typed, entry):
    assert entries_for(*english, typed) == {entry}


@st.composite
def near_forms(draw):
    """Make true forms, and words that only look like forms."""
    head, space, rest = draw(st.sampled_from(TERMS[:-1])).rstrip("*").partition(" ")
    ending = draw(st.sampled_from(["", "s", "es", "ed", "ing", "er", "est", "ly"]))
    made = [form for pos in "nva" for form in regular_forms(head, pos)]
    made += [head + ending, head + head[-1] + ending, *load_wordnet().irregular_forms.get(head, [])]
    case = draw(st.sampled_from([str.lower, str.upper, str.title]))
    return case(draw(st.sampled_from(made)) + space + rest)


@settings(max_examples=80)
@given(near_forms().filter(lambda typed: not re.search(r"(.)\1\1", typed.lower())))
def test_commands_agree_on_the_entry_of_a_form(english, typed):
    """Only `score` shortens drawn-out letters, so those are left out."""
    assert len(entries_for(*english, typed)) == 1


def test_every_form_that_is_made_is_undone():
    wordnet = load_wordnet()
    forms = wordnet.inflected_forms(wordnet.words["term"].gather_every(100))
    assert len(forms) > 1000 and forms["form"].is_unique().all()
    for form, term, _ in forms.rows():
        if wordnet.word_rows.keys().isdisjoint(spellings(form)):
            assert wordnet.lemma(form)[0] == wordnet.word_rows[term]


def test_a_grown_lexicon_rates_a_form_by_its_entry(real_store):
    stored = set(real_store.query("word-values")["term"])
    forms = load_wordnet().inflected_forms(stored).filter(~pl.col("form").is_in(stored))
    by_form, by_term = (real_store.rate("tv", forms[name]) for name in ("form", "term"))
    assert by_form["desirability"].equals(by_term["desirability"]) and len(forms) > 100


@pytest.mark.parametrize(
    ("language", "listed", "cases"),
    [
        (
            "tr",
            ["iğrenç", "kızgın", "kır", "kir", "sıkıcı", "İyi", "sin"],
            {"İĞRENÇ": "iğrenç", "KIZGIN": "kızgın", "KIR": "kır", "KİR": "kir", "iyi": "iyi"}
            | {unicodedata.normalize("NFD", "İĞRENÇ"): "iğrenç", "SIKICI": "sıkıcı", "sın": None},
        ),
        (
            "el",
            ["καλός", "ΚΑΚΟΣ", "νόμος", "μίσ*"],
            {"ΚΑΛΟΣ": "καλός", "καλόσ": "καλός", "κακός": "κακος", "ΜΙΣΟΣ": "μίσ*", "νομός": None},
        ),
        (
            "de",
            ["süß", "GROSS", "schön"],
            {"SÜSS": "süß", "SÜẞ": "süß", "groß": "gross", "schönes": "schön", "schon": None},
        ),
    ],
)
def test_capitals_match_as_lower_case_does(real_resources, tmp_path, language, listed, cases):
    store = imported(tmp_path, {term: n / 10 for n, term in enumerate(listed, 1)}, language)
    scorer = store.scorer("list")
    found = {typed: entries_for(store, scorer, typed) for typed in cases}
    assert found == {typed: {entry} for typed, entry in cases.items()}


def test_a_term_that_was_stored_with_a_loose_dot_is_found(real_resources, tmp_path):
    """Stores of format 1 have such terms wherever a file had a capital I with a dot."""
    stored = "İğrenç".lower()
    add_words(tmp_path, "list", {"valence": {stored: -1}})
    store = affectkg.Store(tmp_path)
    for typed in ("İĞRENÇ", "iğrenç", stored):
        assert entries_for(store, store.scorer("list"), typed) == {stored}
        assert store.query("search", text=typed)["term"].to_list() == [stored]


def test_the_search_query_finds_a_listed_form(toy_store):
    assert toy_store.query("search", text="Worse")["term"].to_list() == ["bad"]


def test_the_workbench_searches_by_the_same_rules(real_resources, tmp_path):
    imported(tmp_path, SCORES, "en")
    with affectkg_server(tmp_path / "store") as address:
        worried, career = (
            requests.get(f"{address}/-/browse/list", {"q": typed}).text
            for typed in ("Worried", "career")
        )
    assert '?term=worry"' in worried and "not stored" not in worried
    assert '?term=care"' not in career


@pytest.mark.parametrize("mode", ["lexical", "syntactic", "contextual"])
def test_a_rejected_word_stays_out_of_a_phrase_that_negates(real_resources, tmp_path, mode):
    store = imported(tmp_path, {"fail": -0.8, "good": 0.8}, "en")
    store.review("list", "fail", "reject")
    result = store.scorer("list", mode=mode)("They failed to deliver.")
    assert (result.values, result.matches) == ({"valence": 0}, [])


def test_a_review_in_capitals_changes_the_stored_entry(real_resources, tmp_path):
    store = imported(tmp_path, {"süß": 0.8, "sauer": -0.5}, "de")
    store.review("list", "SÜSS", "set", values=0.3)
    assert dict(store.query("word-values")["term", "value"].rows()) == {"süß": 0.3, "sauer": -0.5}
