import pytest

from affectkg import InputError


def evaluate(store, tmp_path, content, lexicon="tv", **options):
    (tmp_path / "gold.csv").write_text(content)
    return store.evaluate(lexicon, tmp_path / "gold.csv", **options).rows(named=True)


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("term,value\ndependable,9\ntable,5\ninsulting,1\nfakes,9\n", {}),
        ("term,category\ndependable,desired\ntable,neutral\ninsulting,undesired\n", {}),
        (
            "Word,Mean,Raters\ndependable,4,many\ntable,3,few\ninsulting,2,few\n",
            {"columns": {"desirability": "Mean"}},
        ),
    ],
)
def test_gold_on_any_scale_less_the_seeds(real_store, tmp_path, content, options):
    [row] = evaluate(real_store, tmp_path, content, **options)
    assert (row["terms"], row["in_lexicon"], row["spearman"], row["auc"]) == (3, 0.6667, 1, 1)
    assert row["pearson"] > 0.9


def test_wrong_values_show(real_store, tmp_path):
    [row] = evaluate(real_store, tmp_path, "term,value\ndependable,-1\ncompetent,1\ninsulting,1\n")
    assert row["auc"] == 0 and row["pearson"] < 0


def test_categories_serve_as_each_others_non_members(store, tmp_path):
    store.expand({"fear": ["fear", "terror"], "anger": ["anger", "rage"]}, name="e", size=10)
    rows = evaluate(store, tmp_path, "fear,anger\npanic,fury\nscared,irate\n", "e")
    assert [(row["dimension"], row["terms"], row["auc"]) for row in rows] == [
        ("fear", 4, 1),
        ("anger", 4, 1),
    ]


def test_gold_that_does_not_fit(real_store, tmp_path):
    with pytest.raises(InputError, match="--column"):
        evaluate(real_store, tmp_path, "term,a,b\ngood,1,2\n")
    with pytest.raises(InputError, match="has values for arousal, and not for desirability"):
        evaluate(real_store, tmp_path, "term,arousal\ngood,high\ncalm,1\n")
    with pytest.raises(InputError, match="not for nope"):
        evaluate(real_store, tmp_path, "term,valence\ngood,1\n", columns={"desirability": "nope"})
    with pytest.raises(InputError, match="not a seed"):
        evaluate(real_store, tmp_path, "term,value\nfake,-1\n")


def test_leaving_seeds_out_finds_the_odd_one(store):
    seeds = {
        "positive": ["good", "lovely", "superb", "dreadful"],
        "negative": ["bad", "awful", "nasty"],
    }
    store.expand(seeds | {"lone": ["rugged"]}, name="odd", size=10)
    valence, lone = store.evaluate("odd").rows(named=True)
    assert (valence["seeds"], valence["right_side"]) == (7, round(6 / 7, 4))
    assert valence["doubtful"].startswith("dreadful")
    assert (lone["seeds"], lone["right_side"]) == (0, None)
