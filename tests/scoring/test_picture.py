import html
import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import affectkg
from affectkg._support import bundled
from affectkg.scoring.options import MODES
from affectkg.scoring.picture.rounding import round_to_total

EXAMPLES = bundled.DATA / "examples"
MIXED = "The waiter was not very helpful 😡 but the seats were GREAT. Still no bag."
ODD = "<b>Rude</b> &amp; <script>alert(1)</script> שלום עולם cheerful 👍🏽 <i x>friendly #sorude"
LONG = " ".join(line.partition(",")[2] for line in (EXAMPLES / "reviews.csv").open())[:2500]


@pytest.fixture(scope="module")
def airline(real_resources, tmp_path_factory):
    """A lexicon with aspects and with examples."""
    store = affectkg.Store(tmp_path_factory.mktemp("picture"))
    labelled = [
        ("The steward rolled his eyes at us.", "bad service"),
        ("The waiter ignored us twice.", "bad service"),
        ("Nobody at the desk would help.", "bad service"),
        ("The crew shouted at my son.", "bad service"),
        ("I could stretch my legs.", "good comfort"),
        ("I slept well in that seat.", "good comfort"),
        ("We fly on Monday.", "neutral"),
        ("The gate is B12.", "neutral"),
    ]
    store.expand(EXAMPLES / "airline.csv", name="air", size=200, examples=labelled)
    return store


def numbers(markup):
    found = re.findall(r'class="amount \w+">([^<]+)<', markup)
    return [Decimal(number.replace("−", "-")) for number in found]


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", "", markup)).split())


def assert_adds_up(score):
    picture = score.to_html(link=lambda term: f"/word/{term}")
    parts = re.findall(r'<details class="dimension".*?</details>', picture, re.S)
    assert len(parts) == len(score.values)
    for part in parts:
        name = re.search("<strong>(.*?)</strong>", part)[1]
        headline, *steps = numbers(part)
        assert float(headline) == pytest.approx(score.values[name], abs=0.00501)
        assert sum(steps[:-1]) == headline == (steps[-1] if steps else 0)
    text = re.search('<p class="text"[^>]*>(.*?)</p>', picture, re.S)[1]
    assert html.unescape(re.sub("<sup.*?</sup>|<[^>]+>", "", text, flags=re.S)) == score.text
    assert text.count('class="mark ') == len(score.matches)
    assert picture.count('class="why"') >= len(score.matches)
    assert "<script" not in picture
    return picture


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("text", [MIXED, ODD, LONG, ""], ids=["mixed", "odd", "long", "empty"])
def test_the_marks_add_up_to_what_is_shown(airline, mode, text):
    assert_adds_up(airline.scorer("air", mode=mode)(text))


def test_a_match_names_what_acts_on_it(airline):
    score = airline.scorer("air", mode="lexical")(MIXED)
    matches = {match.phrase: match for match in score.matches}
    assert (matches["helpful"].negated_by, matches["helpful"].modified_by) == ("not", "very")
    assert matches["GREAT"].tied_to["comfort"] == "seats"
    shown = words(assert_adds_up(score))
    assert "Given the value +1.00. Negated by “not”. Softened by “very” (×0.62)." in shown
    assert "Tied to comfort by “seats”" in shown


def test_the_context_and_the_examples_have_their_parts(airline):
    score = airline.scorer("air")("The steward rolled his eyes, and the ticket was overpriced.")
    for name, relevance in score.relevance.items():
        clearest = max(mention.relevance[name] for mention in score.mentions)
        assert clearest == pytest.approx(relevance, abs=1e-5)
    for match in score.matches:
        if match.entry is None:  # so the lexicon has no part
            for name, amount in match.amounts.items():
                parts = match.from_context[name] + match.from_examples[name]
                assert amount == pytest.approx(parts, abs=1e-5)
    shown = words(assert_adds_up(score))
    assert "In this sentence it reads as" in shown
    assert "from the vote of the examples" in shown


def test_a_long_text_folds_its_small_marks_and_lists_them(airline):
    score = airline.scorer("air")(LONG)
    shown = words(assert_adds_up(score))
    assert re.search(r"\d+ smaller marks, folded", shown)
    assert f"Every mark ({len(score.matches)})" in shown


def test_a_mark_leads_to_its_own_word(airline):
    picture = assert_adds_up(airline.scorer("air", mode="lexical")("The seats 😡, RUDE waiters"))
    links = re.findall(r'<a class="(?:mark|named)[^"]*" href="/word/(.*?)"', picture)
    assert {"😡", "rude"} <= set(links)
    assert 'Counts as “<a href="/word/angry">' in picture


def test_an_unpleasant_emotion_is_orange_and_a_denied_one_is_explained(words_store):
    picture = assert_adds_up(words_store.scorer("wheel")("Rude, reliable, and never cheerful."))
    assert re.findall(r'class="mark (\w+)"', picture) == ["down", "up", "neither"]
    assert "Negated by “never”, so it adds nothing." in words(picture)


def test_a_notebook_gets_the_picture_and_short_reprs(words_store):
    score = words_store.scorer("wheel")("So cheerful. " * 100)
    assert re.fullmatch(r"<Score 'So .{46}…': joy \+0\.\d\d, .* \(joy, 100 matches\)>", repr(score))
    assert repr(score.matches[0]) == "<Match 'cheerful': joy +0.01>"
    assert score._repr_html_().startswith("<style>")
    assert "href" not in score._repr_html_()


def test_a_text_in_another_language_is_said_to_be(words_store):
    score = words_store.scorer("words")("Das ist nicht gut, und wir haben keine Zeit mehr.")
    assert "not scored" in repr(score)
    assert "Not scored" in score._repr_html_()


@given(st.lists(st.floats(-1, 1), min_size=1, max_size=20))
def test_rounded_parts_add_up_and_stay_close(parts):
    rounded = round_to_total(parts, sum(parts), 2)
    assert sum(rounded) == pytest.approx(round(sum(parts), 2))
    assert rounded == pytest.approx(parts, abs=0.01001)
