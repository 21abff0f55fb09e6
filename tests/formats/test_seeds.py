import openpyxl
import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from affectkg import AffectWarning, InputError
from affectkg.formats.seeds.reading import read_seeds
from affectkg.lexicons.models import built_in_models

PLAIN = {
    ("naïve", "desirability", -1),
    ("null", "desirability", -1),
    ("well made", "desirability", 1),
}
LONG = (
    "term,dimension,value\nwell made,desirability,1\nnaïve,desirability,-1\nnull,desirability,-1\n"
)


@pytest.fixture
def read(tmp_path):
    def read(content, name="seeds.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_seeds(path, built_in_models(), **options)

    return read


def ratings(result):
    return {(seed.term, seed.dimension, seed.value) for seed in result[1]}


@pytest.mark.parametrize(
    "content",
    [
        LONG,
        LONG.replace(",", "\t"),
        LONG.replace(",", " ; ").replace("1\n", "1,0\r\n"),
        LONG.replace("\n", "\r"),
        LONG.upper().replace("-1", "−1"),
        LONG.replace("ï", "i\u0308").replace("well made", '"well_made" '),
        "sep=|\n" + LONG.replace(",", "|"),
        "Seeds\n\n,,\n" + LONG.replace("\n", "\n,,\n"),
        "Our seeds, final draft\n" + LONG + "# checked twice\n",
        LONG.partition("\n")[2],
        LONG.encode("utf-8-sig"),
        LONG.encode("utf-16"),
        "Word,Category,Notes\nwell made,Desired,\nnaïve,Undesired,hm\nnull,Undesired\n",
        "well made,desired\nnaïve,undesired\nnull,undesired\n",
        "Desired,Undesired\nwell made,naïve\n,null\n",
        "Brand words\n;Undesired words;Desired words\n;naïve;well made\n;null\n",
        "Desired\nwell made\n\nUndesired:\nnaïve\nnull\n",
        "Desired,well made\nUndesired,naïve,null\n",
        'Desired,Not desired,Owner\nwell made,"naïve; null",Marketing\n#N/A,n/a\n',
        "Wanted,Unwanted\nwell made,naïve\n,null\n",
        "Word,Desired,Undesired\nwell made,1,0\nnaïve,0,1\nnull,,1\n",
        ",term,desirability\n0,well made,100%\n1,naïve,-1\n2,null,-1\n",
    ],
)
def test_tables_as_people_save_them(read, content):
    assert ratings(read(content)) == PLAIN


@pytest.mark.parametrize(
    "content",
    [
        "desired: [well made]\nundesired:\n  - naïve\n  - null\n",
        "name: Ours\nseeds:\n  desired: well made\n  undesired: naïve, null\n",
        "desirability:\n  well made: 1\n  naïve: -1\n  null: -1\n",
        "desirability:\n  positive: [well made]\n  negative: [naïve, null]\n",
        "- {term: well made, category: desired}\n- {term: naïve, category: undesired}\n"
        "- {term: null, dimension: desirability, value: -1}\n",
    ],
)
def test_yaml_layouts(read, content):
    assert ratings(read(content, "seeds.yaml")) == PLAIN


def test_python_data():
    mapping = {"desired": ["well made"], "undesired": {"naïve", "null"}}
    frame = pl.DataFrame({"desired": ["well made", None], "undesired": ["naïve", "null"]})
    assert ratings(read_seeds(mapping, {})) == ratings(read_seeds(frame, {})) == PLAIN


def test_workbooks(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "seeds.xlsx"
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Brand")
    for row in (["Our seeds"], [], [None, "term", "value"], [None, True, 0.5], [None, "bad", -1]):
        sheet.append(row)
    book.save(path)
    _, seeds = read_seeds(path, {})
    assert [(seed.term, seed.value) for seed in seeds] == [("true", 0.5), ("bad", -1)]
    assert seeds[1].place.endswith("[Brand], line 5")

    book.create_sheet("Rival").append(["desired", "undesired"])
    book.save(path)
    with pytest.raises(InputError, match=r"Brand, Rival\. Choose one with --sheet"):
        read_seeds(path, {})
    assert read_seeds(path, {}, sheet="Brand")[1] == seeds


def test_pins(read):
    _, seeds = read("term,pos,synset,value\nfine,Adj.,,1\n,,1148283-S,0.5\n")
    assert [(s.term, s.pos, s.synset) for s in seeds] == [("fine", "a", ""), ("", "", "01148283-a")]


def test_the_seeds_define_the_model(read):
    model, _ = read("term,category\ngood,positive\nbad,negative\nso-so,neutral\nbold,Daring\n")
    assert [(d.name, d.bipolar) for d in model.dimensions] == [("valence", True), ("daring", False)]
    assert ratings(read("term\nword\nterm\n", "Lingo.csv")) == {
        ("word", "lingo", 1),
        ("term", "lingo", 1),
    }


def test_neutral_seeds_in_python_data():
    seeds = read_seeds({"desired": ["kind"], "neutral": ["table"]}, {})
    assert ratings(seeds) == {("kind", "desirability", 1), ("table", "desirability", 0)}
    assert ratings(read_seeds([{"term": "fine", "value": 1}], {})) == {("fine", "valence", 1)}


def test_seeds_that_look_like_headings_lose_nothing_above_them(read):
    seeds = read("Rural,Literary\nfarm,poem\nseed,word\n")[1]
    assert [seed.term for seed in seeds] == ["farm", "poem", "seed", "word"]


@pytest.mark.parametrize(
    "content",
    [
        "term\n• warm\n1. well lit\n2) tidy\n- calm\n",
        "• warm\n•well lit\n* tidy\n-calm\n",
        "1.\twarm\n2.\twell lit\n3.\ttidy\n4.\tcalm\n",
        "Desired\nwarm, well lit\ntidy, calm\n",
    ],
)
def test_typed_lists(read, content):
    assert [seed.term for seed in read(content)[1]] == ["warm", "well lit", "tidy", "calm"]


@pytest.mark.parametrize("header", ["rural:,urban", "Rural,Urban", "joy,anger"])
def test_a_header_of_two_categories_stands_out_or_is_known(read, header):
    model, seeds = read(f"{header}\nfarm,tram\n")
    assert [d.name for d in model.dimensions] == header.lower().replace(":", "").split(",")
    assert [seed.term for seed in seeds] == ["farm", "tram"]


def test_a_long_phrase_is_one_seed(read):
    seeds = read("desired,undesired\nvalue for money,poor_customer_service\n")[1]
    assert [seed.term for seed in seeds] == ["value for money", "poor customer service"]


def test_columns_that_are_not_read_are_named(read):
    with pytest.warns(AffectWarning, match="not read: arousal"):
        read("term,sentiment,arousal\ncalm,0.5,-1\n")


def test_a_lone_column_says_how_it_was_read(read):
    with pytest.warns(AffectWarning, match="'joy' is read as a category"):
        assert ratings(read("Joy\nglad\n")) == {("glad", "joy", 1)}


def test_a_file_with_a_built_in_models_dimensions_gets_its_levels(read):
    hourglass = built_in_models()["hourglass"]
    rows = "".join(f"a,{d.name},1\nb,{d.name},-1\n" for d in hourglass.dimensions)
    assert read(f"term,dimension,value\n{rows}")[0] == hourglass


def test_a_named_encoding(read):
    content = "term,value\nżal,-1\n".encode("cp1250")
    assert ratings(read(content, encoding="cp1250")) == {("żal", "valence", -1)}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term\tvalue\n\ngood\thigh\n", "line 3: the value 'high' is not a number"),
        ("term,value\ngood,nan\n", "line 2: the value 'nan' is not a number"),
        ("term,value\ngood,3\n", "line 2: the value 3 is outside"),
        ("term,value\ngood,\n", "line 2: the value is empty"),
        ("term,value\n,1\n", "line 2: the row has no term"),
        ("term,value\nbad,-1\ngood,0,5\n", "line 3: '5' is in no column"),
        ('term,value\n"good,1\nbad,-1\n', "line 2: .*Check its quotes"),
        ("term,category\ngood,\n", "line 2: the dimension or category is empty"),
        ("term,category,value\ngood,desired,-1\n", "contradicts"),
        ("term,pos,value\ngood,thing,1\n", "'thing' is not a part of speech"),
        ("synset,value\ngood.a.01,1\n", "not a synset id"),
        ("word,phrase,value\na,b,1\n", "could both be the term column"),
        ("desired,undesired\ngood,\n", "'undesired' has no seed"),
        ("begriff,wert\ngood,1\n", "Name the column of terms 'term'"),
        ("term,category\na,undesired\nb,undesierd\n", "line 3: did you mean 'undesired'"),
        ("warm,cold\nbright,gloomy\n", "line 1: 'warm, cold' can be seeds or the header"),
        ("```\ndesired\nwarm\n```\n", "line 1: delete Markdown's"),
        ("warm\nbright\n", "add the header 'term'"),
        ("desired,undesired\nwarm,cold damp gloomy\n", "line 2: .* one seed or several"),
        ("term,value\nżal,-1\n".encode("cp1250"), "line 2: its encoding is not UTF-8"),
        ("term,value\n", "has no seeds"),
        ("", "has no seeds"),
        (b"\x00\x81\x8d\xff\xd8" * 5, "--encoding"),
        (b"PK\x03\x04 cut off", "not a readable .xlsx"),
    ],
)
def test_faults_name_the_place_and_the_cause(read, content, message):
    with pytest.raises(InputError, match=f"seeds.csv.*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("desired: [good\nundesired: [bad]", "line 2: this is not valid YAML"),
        ("desired: [good]\nundesired: []", "line 2: 'undesired' has no seed"),
        ("joy:\n  glad: high", "line 2: the value 'high'"),
        ("- {term: glad, vaule: 1}", "no field 'vaule'"),
        ("a: &a {b: *a}", "line 1"),
        ("[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_yaml_faults(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content, "seeds.yml")


PIECES = ["term", "value", "desired", "category", "synset", "pos", "good", "1", "-0,5", "é", "# "]
PIECES += [*",;\t\n\n\r\"'-:[]{}&* \0"]


@pytest.mark.filterwarnings("ignore::affectkg.AffectWarning")
@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.binary(max_size=30),
    st.sampled_from(["seeds.csv", "seeds.yaml"]),
)
def test_any_file_gives_sound_seeds_or_a_clear_error(read, content, name):
    try:
        model, seeds = read(content, name)
    except InputError as error:
        assert name in str(error)
    else:
        assert all(-1 <= s.value <= 1 and s.label and model.dimension(s.dimension) for s in seeds)


def test_the_relevance_that_rate_writes_is_no_dimension(tmp_path):
    path = tmp_path / "rated.csv"
    path.write_text("term,price,price_relevance\ncheap,0.8,0.9\ncostly,-0.7,0.8\n")
    model, _ = read_seeds(path, {})
    assert [dimension.name for dimension in model.dimensions] == ["price"]
