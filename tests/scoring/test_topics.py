"""On a topical dimension a text counts as far as it is about that, with the sign it has there."""

import io
import pickle

import pyoxigraph
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affectkg import Store
from affectkg.cli.highlighting import show_scores
from affectkg.rdf.vocabulary import AKG
from affectkg.scoring.relevance import RELEVANT
from benchmarks import aspects

SEEDS = """term,dimension,value
waiter,service,about
crew,service,about
service,service,about
wine,drinks,about
comfortable,comfort,1
roomy,comfort,1
cramped,comfort,-1
seat,comfort,about
expensive,cost,1
overpriced,cost,1
affordable,cost,-1
bargain,cost,-1
formal,formality,1
ceremonial,formality,1
casual,formality,-1
informal,formality,-1
"""
MIXED = "The crew was friendly but the seats were cramped."
MODES = ("contextual", "lexical", "syntactic")


@pytest.fixture(scope="module")
def store(real_resources, tmp_path_factory):
    folder = tmp_path_factory.mktemp("topics")
    (folder / "seeds.csv").write_text(SEEDS)
    store = Store(folder / "store")
    store.expand(folder / "seeds.csv", name="trip", size=40)
    return store


@pytest.fixture(scope="module", params=MODES)
def score(store, request):
    return store.scorer("trip", mode=request.param)


def test_each_topic_has_the_sign_of_its_own_clause(score):
    result = score(MIXED)
    assert result.values["service"] > 0.2 and result.values["comfort"] < -0.2
    assert min(result.relevance["service"], result.relevance["comfort"]) > RELEVANT
    assert result.values["cost"] == pytest.approx(0, abs=0.001)
    assert result.relevance["cost"] < 0.05


def test_general_blame_counts_only_where_it_is_said_of_a_topic(score):
    assert score("The waiter was awful").values["service"] < -0.3
    for text in ("What an awful film.", "Thank you, excellent job!"):
        result = score(text)
        assert result.dominant is None and max(result.relevance.values()) < 0.2


def test_a_plain_fact_is_relevant_and_neutral(score):
    result = score("We ordered wine.")
    assert result.relevance["drinks"] > RELEVANT and result.dominant is None


def test_the_poles_give_the_sign_whether_or_not_they_are_good_and_bad(score):
    assert score("A wonderfully casual evening.").values["formality"] < -0.2
    assert score("The dinner was horribly formal.").values["formality"] > 0.2
    assert score("It was badly overpriced.").values["cost"] > 0.2


def test_a_pole_that_several_dimensions_share_is_named_with_its_own(score):
    assert score("The waiter was awful").dominant == "bad service"


WORDS = ["the waiter", "seats", "was awful", "lovely", "but", ",", "and", ".", "formal", "\n\n"]


@settings(max_examples=8)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), min_size=1, max_size=3))
def test_texts_score_as_they_do_alone_and_add_up(score, texts):
    for result in score.explain(texts):
        assert result == score(result.text)
        for name, value in result.values.items():
            added = sum(match.amounts[name] for match in result.matches)
            assert added == pytest.approx(value, abs=1e-4)
            assert 0 <= result.relevance[name] <= 1


def test_every_kind_of_row_has_the_relevance(store):
    text = "The waiter was awful. It rained."
    assert store.score("trip", text)["service_relevance"][0] > RELEVANT
    by_sentence = store.score("trip", text, by="sentence")["service_relevance"]
    assert (by_sentence > RELEVANT).to_list() == [True, False]
    awful = store.score("trip", text, by="match").filter(phrase="awful")
    assert awful["service_relevance"][0] > RELEVANT > awful["comfort_relevance"][0]
    foreign = store.score("trip", "Der Kellner war leider sehr unfreundlich und hat uns vergessen.")
    assert foreign["service_relevance"].to_list() == [None]


def test_nif_and_the_terminal_show_the_relevance(store, capsys):
    out = io.BytesIO()
    store.score("trip", MIXED, out=out, format="turtle")
    triples = pyoxigraph.parse(out.getvalue(), pyoxigraph.RdfFormat.TURTLE)
    subjects = [one.subject.value for one in triples if str(one.predicate) == AKG.relevance]
    assert any(name.endswith(f"#offset_0_{len(MIXED)}/comfort") for name in subjects)
    show_scores(store.score_each("trip", MIXED), with_matches=False)
    assert "[relevance 1.00]" in capsys.readouterr().out


def test_a_worker_scores_as_the_scorer_that_it_was_sent(store):
    scorer = store.scorer("trip")
    assert pickle.loads(pickle.dumps(scorer))(MIXED) == scorer(MIXED)


def test_a_correction_overrides_the_encoder_and_makes_its_word_relevant(store):
    version = store.review("trip", "rain", "set", values={"comfort": 0.9})
    result = store.scorer(version, reasoning=False)("The rain was dreadful.")
    [rain] = [match for match in result.matches if match.phrase == "rain"]
    assert result.relevance["comfort"] == 1 and rain.amounts["comfort"] > 0.3


def test_a_floor_under_the_signs_of_aspects(reference, real_resources, tmp_path):
    task, store = aspects.mams("val"), Store(tmp_path / "store")
    seeds = {name: task.seeds[name] for name in ("food", "staff", "price")}
    task = aspects.Task(task.name, seeds, task.texts[:150], task.labels[:150])
    task.expand(store, tmp_path, size=40)
    values, relevance = task.scores(store)
    assert task.right_sign(values) > 0.72 and task.right_aspect(relevance) > 0.75
