import json

import pytest

from affectkg import AffectWarning, InputError, Store
from affectkg._support import bundled

LABELLED = [
    ("A friendly crew.", "positive"),
    ("So rude.", "negative"),
    ("Gate four.", "neutral"),
    ("Still on hold.", "negative"),
    ("Thanks for the delay, very reliable, so friendly.", "negative"),
]


def figures(table):
    return {(figure, of): values for figure, of, *values in table.rows}


def test_figures_confusion_and_the_worst_mistakes_first(words_store):
    result = words_store.evaluation("words", LABELLED)
    found = figures(result.figures)
    assert found["accuracy", None] == pytest.approx([0.6])
    assert found["precision", "positive"] == pytest.approx([0.5])
    assert found["macro_f1", None] == pytest.approx([(2 / 3 + 2 / 3 + 1 / 2) / 3], abs=1e-4)
    assert result.confusion.columns == ["label", "as neutral", "as positive", "as negative"]
    assert result.confusion.rows[-1] == ("negative", 1, 1, 1)
    assert [row[0] for row in result.mistakes.rows] == [LABELLED[4][0], LABELLED[3][0]]


def test_any_of_several_poles_is_right(words_store):
    labelled = [("Cheerful!", "trust, joy"), ("Reliable.", "joy"), ("Gate four.", "trust")]
    found = figures(words_store.evaluation("wheel", labelled).figures)
    assert found["accuracy", None] == pytest.approx([1 / 3], abs=1e-4)


def test_the_command_keeps_its_output_to_one_table(command, words_folder, tmp_path):
    stars = tmp_path / "stars.csv"
    stars.write_text("review,stars\nFriendly.,5\nRude.,2\nGate four.,3\nOn hold.,1\n")
    options = ("--scale", "1..5", "--format", "json", "--store", words_folder)
    done = command("evaluate", "words", stars, *options)
    assert {"figure": "accuracy", "of": None, "value": 0.75} in json.loads(done.stdout)
    assert "as negative" in done.stderr and "On hold." in done.stderr


def test_gold_terms_with_comments_are_no_texts(words_store, tmp_path):
    gold = tmp_path / "gold.csv"
    gold.write_text("term,valence,comment\nrude,-1,of staff\n")
    with pytest.raises(InputError, match="are for labelled texts"):
        words_store.evaluate("words", gold, mode="lexical")


def test_examples_are_kept_and_never_score_themselves(store, tmp_path):
    examples = bundled.DATA / "examples" / "labelled.csv"
    store.expand("sentiment", name="tone", size=80, examples=examples)
    store.review("tone", "good", "accept")
    store.expand_again("tone")
    store.backup(tmp_path / "backup.nq")
    restored = Store(tmp_path / "restored")
    restored.restore(tmp_path / "backup.nq")
    assert restored.open("tone").run.examples == store.open("tone@1").run.examples

    with pytest.warns(AffectWarning, match="held out in turn instead"):
        result = restored.evaluation("tone", examples)
    assert result.figures.columns == ["figure", "of", "value", "without_examples"]
    assert figures(result.figures)["texts", None] == [30, 30]
    with pytest.warns(AffectWarning, match="Left out 1 of the texts"):
        seen = ("still sitting on the TARMAC.", "negative")
        result = restored.evaluation("tone", [*LABELLED, seen], mode="lexical")
    assert figures(result.figures)["texts", None] == [len(LABELLED)]
