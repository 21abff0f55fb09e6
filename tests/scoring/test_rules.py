"""What the grammar does, in every mode, on a lexicon of a few given words."""

import os
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affectkg import InputError
from affectkg.scoring.options import MODES


@pytest.fixture(scope="module", params=MODES)
def score(request, words_store):
    return words_store.scorer("words", mode=request.param)


def valence(result):
    return result.values["valence"]


def found(result):
    """Spell the matches, with a minus before each negated one."""
    assert all(result.text[match.start : match.end] == match.phrase for match in result.matches)
    return " ".join("-" * match.negated + match.entry for match in result.matches)


@pytest.mark.parametrize(
    ("text", "matches", "sign"),
    [
        ("No delays this week.", "-delay", 1),
        ("Nobody was friendly.", "-friendly", -1),
        ("None of the staff were friendly.", "-friendly", -1),
        ("No guest was cheerful.", "-cheerful", -1),
        ("We arrived without delay.", "-delay", 1),
        ("It was neither reliable nor friendly.", "-reliable -friendly", -1),
        ("It is not reliable or friendly.", "-reliable -friendly", -1),
        ("I don't think it is reliable.", "-reliable", -1),
        ("It never fails to delight.", "delight", 1),
        ("The app is not reliable and the staff are rude.", "-reliable rude", -1),
        ("I did not go because the staff are rude.", "rude", -1),
        ("Believe it or not, friendly people work here.", "friendly", 1),
        ("No, it is reliable.", "reliable", 1),
        ("The old van was not reliable. That van is reliable.", "-reliable reliable", 1),
        ("Without a doubt a reliable kettle.", "reliable", 1),
        ("It is not only reliable but also friendly.", "reliable friendly", 1),
        ("Friendly but flimsy.", "friendly flimsy", -1),
        ("Flimsy but friendly.", "flimsy friendly", 1),
        ("Although it is flimsy, it is reliable.", "flimsy reliable", 1),
        ("A delay-free trip.", "-delay", 1),
        ("A non-reliable lock.", "-reliable", -1),
        ("reliable😀😀", "reliable 😀 😀", 1),
        ("❤ ❤️ 👍 👍🏽", "❤ ❤ 👍 👍", 1),
        ("Parcel came 💓", "", 0),
        ("Parcel came :-(", ":-(", -1),
        ("I write C++.", "c++", 1),
        ("#RudeStaff again", "rude", -1),
        ("#rudestaff again", "rude", -1),
        ("#NotReliable", "-reliable", -1),
        ("See https://example.org/rude or ask @rude", "", 0),
        ("They let down every guest.", "let down", -1),
        ("She lets us down.", "let down", -1),
        ("It disappointed us and keeps disappointing.", "disappoint disappoint", -1),
        ("The friendliest desk.", "friendly", 1),
        ("We were hoping for news.", "", 0),
        ("So ruuuude", "rude", -1),
        ("trusted, distrust", "trust*", 1),
        (unicodedata.normalize("NFD", "How Naïve"), "naïve", 1),
        ("The porter was too friendly.", "-friendly", -1),
        ("The porter was too rude.", "rude", -1),
        ("The porter was not too rude.", "-rude", 1),
        ("We see fewer delays now.", "-delay", 1),
        ("This lock is less reliable.", "-reliable", -1),
        ("At least reliable.", "reliable", 1),
        ("I wish it were reliable.", "reliable", 0),
        ("It used to be reliable, and now it is flimsy.", "reliable flimsy", -1),
        ("I am used to rude porters.", "rude", -1),
        ("Aren't they friendly?", "friendly", 1),
        ("Without any doubt reliable.", "reliable", 1),
        ("no delays friendly crew", "-delay friendly", 1),
        ("No lift\nFriendly porter", "friendly", 1),
        ("It was not\nfriendly.", "-friendly", -1),
        ("No rain today 😀", "😀", 1),
        ("The meeting is on Tuesday.", "", 0),
        ("", "", 0),
    ],
)
def test_matches_and_sign(score, text, matches, sign):
    result = score(text)
    assert found(result) == matches
    assert (valence(result) > 0) - (valence(result) < 0) == sign


@pytest.mark.parametrize(
    "texts",
    [
        ["It isn’t reliable", "It isn't reliable", "It isnt reliable", "It is not reliable"],
        ["Never rude.", "never rude.", "NEVER RUDE.", "never\u00a0\n rude ."],
    ],
)
def test_equal_scores(score, texts):
    assert len({valence(score(text)) for text in texts}) == 1
    assert valence(score(texts[0])) != 0


def test_a_text_scores_alike_at_any_length(score):
    once, *more = (
        valence(score("Friendly desk. Rude porter. Flimsy bed. " * n)) for n in (1, 2, 200)
    )
    tolerance = 0.03 if score.options.uses_encoder else 0  # more words outweigh its prior a little
    assert once != 0 and more == pytest.approx([once, once], abs=tolerance)


def test_modifiers_and_contrast_order_the_scores(score):
    phrases = [
        "really very rude",
        "very rude",
        "rude",
        "slightly rude",
        "not very rude",
        "not rude",
    ]
    scores = [valence(score(f"He is {phrase}.")) for phrase in phrases]
    assert scores == sorted(set(scores))
    assert score("He is very rude.").matches[0].modifier == 1.6
    assert valence(score("But the lock is not reliable.")) <= valence(
        score("The lock is not reliable.")
    )


def test_a_balanced_text_differs_from_one_with_no_matches(score):
    balanced, silent = score("Friendly. Rude."), score("table")
    assert balanced.values == silent.values == {"valence": 0}
    assert (len(balanced.matches), len(silent.matches)) == (2, 0)


@pytest.mark.parametrize("mode", MODES)
def test_a_negated_emotion_is_not_credited(words_store, mode):
    result = words_store.scorer("wheel", mode=mode)("The crew was not cheerful.")
    assert not any(result.values.values()) and result.matches[0].negated and not result.dominant


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("quote", ['"{}"', "“{}”", "'{}'", "‘{}’", "``{}''", "«{}»"])
def test_quotations(words_store, mode, quote):
    text = f"The dogs' owner said {quote.format('rude, rude man.')} She isn't flimsy"
    marked = words_store.scorer("words", mode=mode)(text)
    assert [match.quoted for match in marked.matches] == [True, True, False]
    assert found(words_store.scorer("words", mode=mode, skip_quotes=True)(text)) == "-flimsy"


def test_the_parse_reaches_where_word_order_cannot(words_store):
    text = "No van that we hired in the last three years was reliable."
    assert found(words_store.scorer("words", mode="lexical")(text)) == "reliable"
    assert found(words_store.scorer("words", mode="syntactic")(text)) == "-reliable"


def test_switches(words_store):
    text = "No delays, and not very rude"
    assert found(words_store.scorer("words", lemmas=False)(text)) == "-rude"
    plain = words_store.scorer("words", rules=False)(text)
    assert found(plain) == "delay rude" and plain.matches[1].modifier == 1


def test_a_grammar_of_ones_own(words_store, tmp_path):
    (grammar := tmp_path / "fr.csv").write_text(
        "Term;Role;Factor\npas;Negator\ntrès;intensifier;2,5"
    )
    french = words_store.scorer("words", grammar=grammar)
    assert found(french("pas fiable, not rude")) == "-fiable rude"
    assert french("très fiable").matches[0].modifier == 2.5
    both = words_store.scorer("words", grammar=["en", grammar])
    assert found(both("pas fiable, not rude")) == "-fiable -rude"
    assert found(words_store.scorer("words")("pas fiable")) == "fiable"
    grammar.write_text("term,role\n\npas,negater")
    with pytest.raises(InputError, match=r"line 3.*Did you mean 'negator'"):
        words_store.scorer("words", grammar=grammar)


def test_sentences(words_store):
    text = 'Dr. J. Lee paid $3.50 at example.com in the U.S. today. "Why?" he asked\n\nGood.Bad! '
    assert words_store.scorer("words").sentences([text, ""])[1] == [
        "Dr. J. Lee paid $3.50 at example.com in the U.S. today.",
        '"Why?"',
        "he asked",
        "Good.",
        "Bad!",
    ]


def test_names_for_emotions(words_store):
    wheel = words_store.scorer("wheel")("Cheerful and reliable")
    assert (wheel.dominant, wheel.level, wheel.compound) == ("joy", "ecstasy", "love")
    assert wheel.polarity == pytest.approx(
        (wheel.values["joy"] + wheel.values["trust"]) / 2, abs=1e-6
    )
    glass = words_store.scorer("glass")
    assert (glass("grim").dominant, glass("grim").level, glass("grim").compound) == (
        "sadness",
        "grief",
        "distress",
    )
    assert (
        glass("keen").compound is None
        and glass("keen").polarity == glass("keen").values["sensitivity"]
    )
    assert (glass("").dominant, glass("").polarity) == (None, 0)


def test_hash_seeds_change_nothing(words_folder, command, tmp_path):
    line = (
        "score",
        "words",
        "--store",
        words_folder,
        "--by",
        "match",
        "-t",
        "Rude but reliable, BUT flimsy.",
    )
    outputs = {
        command(*line, env=os.environ | {"PYTHONHASHSEED": str(n)}).stdout for n in range(10)
    }
    assert len(outputs) == 1 and outputs.pop().count("\n") == 4


def test_threads(score):
    texts = [f"Van {n} is {'not ' * (n % 2)}reliable, but rude." for n in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(score, texts)) == list(map(score, texts))


def test_many_emoji(words_store):
    assert words_store.score("words", "😀" * 100_000)["matches"].to_list() == [100_000]


PIECES = st.sampled_from(["not", "but", "very", "let", "down", "rude", "n't", *"#@😀.,\"'-! \n"])


@settings(max_examples=60)
@given(
    st.lists(
        st.lists(PIECES | st.just(" ") | st.text(max_size=3)).map("".join), min_size=1, max_size=4
    )
)
def test_any_texts_score_as_they_do_alone_and_add_up(score, texts):
    for together, text in zip(score.explain(texts), texts, strict=True):
        assert together == score(text)
        found(together)
        added = sum(part.amounts["valence"] for part in together.matches)
        assert -1 <= valence(together) <= 1 and added == pytest.approx(valence(together), abs=1e-4)


def test_a_faint_text_has_scores_but_no_emotion(words_store):
    faint = words_store.scorer("wheel", mode="lexical")("Slightly rude")
    assert faint.values["anger"] > 0
    assert (faint.dominant, faint.level, faint.compound) == (None, None, None)
