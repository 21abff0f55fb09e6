from affectkg.core.provenance import ReportRow
from affectkg.core.table import Table
from affectkg.evaluation.results import Evaluation
from tests.scoring.pictures import words


def test_texts_in_plain_words_with_the_worst_mistakes(words_store):
    labelled = [("Friendly <b>", "negative"), ("So rude.", "negative")]
    labelled += [(f"Gate {number}.", "positive") for number in range(23)]
    result = words_store.evaluation("words", labelled)
    assert len(result.mistakes.rows) == 24
    assert repr(result) == "<Evaluation: 25 texts, 4% right, macro F1 0.33>"
    shown = words(result._repr_html_())
    assert "Always answering “positive” would get 92%." in shown
    assert "The worst mistakes (10 of 24)" in shown and "Friendly <b>" in shown


def test_words_that_are_far_from_their_rank_are_mistakes(real_store):
    gold = {"competent": 8, "table": 5, "insulting": 3, "shoddy": 2, "dependable": 1}
    result = real_store.evaluation("tv", {"desirability": gold})
    assert result.mistakes.rows[0][:3] == ("dependable", "desirability", 1)
    assert "competent" not in [row[0] for row in result.mistakes.rows]
    assert "High above low" in result._repr_html_()


def test_a_propagations_own_figures():
    row = ReportRow("valence", "positive", 1200, 500, 0.1, 0.8, 0.7, 0.75, 0.81)
    result = Evaluation(Table(list(ReportRow._fields), [row]))
    assert repr(result) == "<Evaluation: 1,200 rated words, F1 0.75>"
    assert "valence positive 1,200 500 0.10 80% 70% 0.75 0.81" in words(result._repr_html_())
