import json
from contextlib import suppress

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affectkg.core.examples import Example
from affectkg.core.model import Dimension, Model
from affectkg.errors import AffectWarning, InputError, collected_warnings
from affectkg.formats.examples.reading import MAX_EXAMPLES, read_examples
from affectkg.formats.examples.tables import LabelReading
from tests.toy import FEAR, VALENCE

SENTIMENT = Model((VALENCE,))
SERVICE = Dimension("service", "good", "bad", is_topical=True)
ASPECTS = Model((SERVICE, Dimension("price", "good", "bad", is_topical=True), FEAR))
PAIRS = [("Late, again", "negative"), ("# 1 crew", "positive"), ("Gate 4", "neutral")]
EXPECTED = (
    Example(1, "# 1 crew", {"valence": 1}, is_class=True),
    Example(2, "Gate 4", {"valence": 0}, is_class=True),
    Example(3, "Late, again", {"valence": -1}, is_class=True),
)


@pytest.fixture
def read(tmp_path):
    def read_file(content, model=SENTIMENT, name="texts.csv", **options):
        (tmp_path / name).write_text(content, "utf-8", newline="")
        return read_examples(tmp_path / name, model, LabelReading(**options))

    return read_file


def scores(examples):
    return {example.text: example.scores for example in examples}


@pytest.mark.parametrize(
    "content",
    [
        'text,label\n"Late, again",negative\n# 1 crew,positive\nGate 4,neutral\n',
        "My labels\r\n\r\nLabel;Text\r\nNEG ;Late, again\r\n;\r\nNeutral;Gate 4\r\ngood;# 1 crew",
        "id\tTweet\tSentiment\n1\tGate 4\t0\n2\t# 1 crew\t+1\n3\tLate, again\t-1\n",
        "text;valence;stars\nGate 4;neutral;3\n# 1 crew;1;5\nLate, again;negative;2\nGate 4;0;3",
    ],
)
def test_files_as_people_save_them_give_the_same_examples(read, content):
    assert read(content) == EXPECTED


def test_frames_lists_and_json_give_what_a_file_does(read):
    rows = [{"text": text, "label": label} for text, label in PAIRS]
    for data in (PAIRS, PAIRS[::-1], rows, pl.DataFrame(rows)):
        assert read_examples(data, SENTIMENT, LabelReading()) == EXPECTED
    assert read("\n".join(map(json.dumps, rows)), name="texts.jsonl") == EXPECTED


@pytest.mark.parametrize("model", [SENTIMENT, Model((SERVICE,))])
def test_stars_are_centred_on_a_dimension_with_two_poles(read, model):
    examples = read("review;stars\na;1\nb;3\nc;4,5\n", model, scales={"": "1..5"})
    assert [one.scores[model.dimensions[0].name] for one in examples] == [-1, 0, 0.75]
    assert not examples[0].is_class


def test_one_column_of_labels_denies_the_other_poles_that_it_uses(read):
    rows = read('text,label\na,bad service\nb,"good service, Bad price"\nc,neutral\n', ASPECTS)
    by_aspect = (
        "text,aspect,label\na,service,bad\nb,service,positive\nb,price,bad\nc,price,neutral\n"
    )
    assert rows == read(by_aspect, ASPECTS)
    assert scores(rows) == {
        "a": {"service": -1, "price": 0},
        "b": {"service": 1, "price": -1},
        "c": {"service": 0, "price": 0},
    }


def test_an_empty_cell_of_a_dimension_says_nothing(read):
    columns = {"service": "staff", "fear": "fear", "text": "said"}
    examples = read("said,staff,fear\na,bad,\nb,,0.5\n", ASPECTS, columns=columns)
    assert scores(examples) == {"a": {"service": -1}, "b": {"fear": 0.5}}


def test_repeats_that_disagree_are_reported(read):
    with collected_warnings() as warnings:
        votes = read("text,label\na,pos\na,neg\nb,pos\nb,neg\nb,neg\nc,pos\nd,\n")
    assert scores(votes) == {"b": {"valence": -1}, "c": {"valence": 1}}
    assert "line 8: left out, as it lacks a text or a label" in warnings[0]
    assert "line 2 and line 3: 'a' has different labels. It is left out." in warnings[1]
    with pytest.warns(AffectWarning, match="Their mean is used"):
        means = read("text,valence\na,0.2\na,0.4\nb,-1\n")
    assert means[0].scores["valence"] == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("content", "model", "message"),
    [
        ("text,label\na,positive\nb,negatve\n", SENTIMENT, "line 3: .*Did you mean 'negative'"),
        ("text,label\na,good\n", ASPECTS, "line 2: .*good price, good service"),
        ("text,stars\na,1\nb,5\n", SENTIMENT, "line 3: 5 is outside -1..1.*--scale 1..5"),
        ("text,label\na,1\nb,0\n", SENTIMENT, "0 can be negative or neutral"),
        ("text,stars\na,1\n", ASPECTS, "--column DIMENSION=NAME"),
        ("text,label\na,positive\nb,positive\n", SENTIMENT, "all texts have the same label"),
        ('text,label\na,"positive,negative"\n', SENTIMENT, "both poles"),
        ("text,mood\na,positive\n", SENTIMENT, "--column label=NAME"),
        ("text,label\n", SENTIMENT, "no labelled texts"),
        ("", SENTIMENT, "no labelled texts"),
        ("text,label\n" + "a,pos\n" * (MAX_EXAMPLES + 1), SENTIMENT, "the limit is 20,000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_names_its_fix(read, content, model, message):
    with pytest.raises(InputError, match=message):
        read(content, model)


CELLS = st.sampled_from(["bad service", "neutral", "fear", "1", "-0,5", None, 7, ""]) | st.text()


@settings(max_examples=60)
@given(st.lists(st.dictionaries(st.sampled_from(["text", "label", "fear", "aspect"]), CELLS)))
def test_any_table_gives_scores_within_range_or_a_message(rows):
    with suppress(InputError), collected_warnings():
        examples = read_examples(rows, ASPECTS, LabelReading())
        assert all(abs(score) <= 1 for one in examples for score in one.scores.values())
