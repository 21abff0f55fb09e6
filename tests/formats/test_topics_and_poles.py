"""Seed files with `about` words, and with names for the poles of a dimension."""

import warnings

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affectkg import AffectWarning, InputError
from affectkg.formats.seeds.gold import read_gold
from affectkg.formats.seeds.reading import read_seeds
from affectkg.lexicons.models import built_in_models

HEADER = "term,dimension,value\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        if isinstance(content, str):
            is_yaml = ": " in content or ":\n " in content
            (path := tmp_path / ("hotel.yaml" if is_yaml else "hotel.csv")).write_text(content)
            content = path
        return read_seeds(content, built_in_models())

    return read


def listed(seeds):
    return {(one.term, one.dimension, "about" if one.about else one.value) for one in seeds}


def poles(dimension):
    return dimension.positive_pole, dimension.negative_pole


@pytest.mark.parametrize(
    "content",
    [
        "desired,undesired,about\nkind,rude,waiter\n",
        "About words;Desired words;Undesired words\nwaiter;kind;rude\n",
        "wanted,unwanted,about\nkind,rude,waiter\n",
        "term,category\nwaiter,ABOUT\nkind,desired\nrude,undesired\n",
        "waiter,about\nkind,desired\nrude,undesired\n",
        "about,waiter\ndesired,kind\nundesired,rude\n",
        "Desired\nkind\nUndesired\nrude\nAbout\nwaiter\n",
        "About\nwaiter\nDesired\nkind\nUndesired\nrude\n",
        "term,desired,undesired,about\nkind,1,0,0\nrude,0,1,0\nwaiter,0,0,1\n",
        "term,desired,undesired,about\nkind,1,,\nrude,,1,\nwaiter,,,1\n",
        "term,desirability\nwaiter,About\nkind,1\nrude,-1\n",
        "desired: [kind]\nundesired: [rude]\nabout: [waiter]\n",
        {"desirability": {"desired": ["kind"], "undesired": ["rude"], "about": ["waiter"]}},
        pl.DataFrame({"desired": ["kind"], "undesired": ["rude"], "about": ["waiter"]}),
    ],
)
def test_about_beside_desired_and_undesired(read, content):
    model, seeds = read(content)
    values = {"kind": 1, "rude": -1, "waiter": "about"}
    assert listed(seeds) == {(term, "desirability", value) for term, value in values.items()}
    assert model.dimensions[0].is_topical
    assert poles(model.dimensions[0]) == ("desired", "undesired")


@pytest.mark.parametrize(
    "content",
    [
        HEADER + "waiter,service,about\nbill,price,About.\n",
        "waiter,service,about\nbill,price,about\n",
        "term,dimension,category\nwaiter,service,about\nbill,price,about\n",
        "term,dimension,category,value\nwaiter,service,about,\nbill,price,about,0\n",
        "term,category,value\nwaiter,service,about\nbill,price,about\n",
        "term,service,price\nwaiter,about,\nbill,,about\n",
        "service: {about: [waiter]}\nprice: {about: bill}\n",
        "service: {waiter: about}\nprice:\n  - {term: bill, value: about}\n",
    ],
)
def test_about_words_alone_have_the_poles_good_and_bad(read, content):
    model, seeds = read(content)
    assert listed(seeds) == {("waiter", "service", "about"), ("bill", "price", "about")}
    assert all(one.is_topical and poles(one) == ("good", "bad") for one in model.dimensions)
    assert model.pole_labels == ["good service", "bad service", "good price", "bad price"]


def test_a_lone_list_of_about_words_is_named_after_the_file(read):
    assert listed(read("about\nwaiter\n")[1]) == {("waiter", "hotel", "about")}


def test_a_word_can_be_about_a_topic_and_on_a_pole(read):
    _, seeds = read(HEADER + "delay,time,about\ndelay,time,-1\n")
    assert len({seed.sort_key() for seed in seeds}) == 2


@pytest.mark.parametrize(
    ("rows", "expected", "is_topical"),
    [
        ("fair,price,1\noverpriced,price,-1", ("positive price", "negative price"), True),
        ("fair,price,desired\noverpriced,price,undesired", ("desired", "undesired"), True),
        ("fair,price,good\noverpriced,price,-1", ("good", "bad"), True),
        ("bill,price,about\noverpriced,price,-1", ("good", "bad"), True),
        ("bill,price,about\nfair,price,desired", ("desired", "undesired"), True),
        ("mine,danger,about\nlethal,danger,1", ("danger", None), True),
        ("lethal,danger,1", ("danger", None), False),
        ("wild,arousal,1\ncalm,arousal,-1", ("high arousal", "low arousal"), False),
        ("nice,valence,1\nnasty,valence,-1", ("positive", "negative"), False),
    ],
)
def test_poles_and_topics(read, rows, expected, is_topical):
    [dimension] = read(HEADER + rows)[0].dimensions
    assert (poles(dimension), dimension.is_topical) == (expected, is_topical)


def test_of_the_built_in_models_only_the_broadcaster_is_topical():
    models = built_in_models()
    assert [name for name in models if models[name].topical_dimensions] == ["broadcaster"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("term,dimension,pole,value\nsteep,price,Dear,-1\nfair,price,cheap,1", ("cheap", "dear")),
        ("term,dimension,pole,value\nsteep,price,high,-1\nfair,price,low,1", ("low", "high")),
        ("term,dimension,pole,value\nsteep,price,dear,bad\nfair,price,cheap,", ("cheap", "dear")),
        ("term,dimension,pole\nsteep,price,dear\nfair,price,good", ("good", "dear")),
        ("term,dimension,category\nsteep,price,bad\nfair,price,good", ("good", "bad")),
        ("price: {dear: {steep: -1}, cheap: {fair: 1}}", ("cheap", "dear")),
        ("price: {bad: steep, good: [fair]}", ("good", "bad")),
    ],
)
@pytest.mark.filterwarnings("error")
def test_named_poles(read, content, expected):
    model, seeds = read(content)
    assert listed(seeds) == {("steep", "price", -1), ("fair", "price", 1)}
    assert poles(model.dimensions[0]) == expected


def test_of_two_names_without_values_the_first_is_positive(read):
    with pytest.warns(AffectWarning, match="'rural' is the pole \\+1"):
        model, seeds = read("term,dimension,pole\nfarm,place,rural\ntram,place,urban\n")
    assert listed(seeds) == {("farm", "place", 1), ("tram", "place", -1)}
    assert poles(model.dimensions[0]) == ("rural", "urban")


def test_about_words_are_no_gold_values(tmp_path):
    (path := tmp_path / "gold.csv").write_text(HEADER + "a1,x,about\nb1,x,good\nc1,x,bad\n")
    assert read_gold(path, ["x"], {}) == {"x": {("b1", ""): 1, ("c1", ""): -1}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("service,price,about\nkind,fair,waiter\n", "line 2: 'waiter' can be about price or"),
        (HEADER + "a1,x,about\nb1,x_relevance,1\n", "line 3: 'x_relevance' cannot name"),
        (HEADER + "a1,x,abuot\n", "line 2: the value 'abuot'"),
        ("term,dimension,pole\na1,x,good\nb1,x,abuot\n", "line 3: did you mean 'about'"),
        ("term,dimension,pole\na1,x,p\nb1,x,q\nc1,x,r\n", "line 4: x has 3 poles"),
        ("term,dimension,pole,value\na1,x,about,-1\n", "line 2: a word that is 'about'"),
        ("price: {dear: {very: [steep]}}", "under the pole 'dear'"),
    ],
)
def test_faults(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(
        st.fixed_dictionaries(
            {"term": st.just("word")},
            optional={
                "dimension": st.sampled_from(["price", "valence", "about", "desired", "joy"]),
                "pole": st.sampled_from(["about", "good", "bad", "low", "dear", "neutral", "1"]),
                "value": st.sampled_from(["", "about", "1", "-1", "0", "bad", "desired"]),
            },
        ),
        min_size=1,
        max_size=4,
    )
)
def test_any_mixture_gives_a_sound_model_or_a_message(records):
    try:
        with warnings.catch_warnings(action="ignore"):
            model, seeds = read_seeds(records, built_in_models())
    except InputError as error:
        assert str(error).startswith("The seeds")
        return
    assert len(set(model.pole_labels)) == len(model.pole_labels)
    for seed in seeds:
        dimension = model.dimension(seed.dimension)
        assert seed.value >= 0 or dimension.bipolar
        assert not seed.about or (dimension.is_topical and not seed.value)
