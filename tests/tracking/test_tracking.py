import re
from datetime import date

import numpy as np
import polars as pl
import pytest
import requests
from scipy import stats

from affectkg import AffectWarning, InputError, Store
from affectkg.core.model import Dimension, Model
from affectkg.rdf.models import built_in_models
from affectkg.scoring import batches
from tests.servers import affectkg_server
from tests.wordlist import WORDS, add_words

NEWS = pl.DataFrame(
    [
        ("2024-01-01", "Acme is reliable."),
        ("2024-01-03", "ACME's staff were not friendly."),
        ("2024-01-07 23:00", "Road Runner\nLtd is cheerful, unlike Delight Inc."),
        ("2024-01-16", "Acme had delays."),
    ],
    schema=["date", "text"],
    orient="row",
)
BRANDS = ["Acme=Road Runner Ltd", "Delight"]


@pytest.fixture
def track(words_store):
    def run(texts=NEWS, **choices):
        return words_store.track(
            "words", texts, **{"sentiment": "words", "period": "week"} | choices
        )

    return run


def test_the_measure_and_its_interval(track, words_store, monkeypatch):
    result = track(brands=BRANDS)
    assert result.table.select("period", "brand", "documents", "sentences").rows() == [
        (date(2024, 1, day), *row)
        for day, rows in (
            (1, [("Acme", 3, 3), ("Delight", 1, 1)]),
            (8, [("Acme", 0, 0), ("Delight", 0, 0)]),
            (15, [("Acme", 1, 1), ("Delight", 0, 0)]),
        )
        for row in rows
    ]
    scores = words_store.score("words", ["reliable", "not friendly", "cheerful"])[
        "valence"
    ].to_numpy()
    first = result.table.row(0, named=True)
    assert first["desired"] == pytest.approx(scores.clip(0).mean(), abs=1e-5)
    assert first["success"] == pytest.approx(scores.mean(), abs=1e-5)
    assert (
        first["desired_terms"] == "cheerful; reliable"
        and first["undesired_terms"] == "not friendly"
    )
    assert first["undesired_sentence"] == "ACME's staff were not friendly."
    assert result.table["success"][2] is None and result.table["low"][4] is None

    monkeypatch.setitem(batches.BATCH_BYTES, "lexical", 50)
    many = track(pl.concat([NEWS[:3]] * 12), brands=BRANDS).table.row(0, named=True)
    interval = stats.ttest_1samp(np.tile(scores, 12), 0).confidence_interval()
    assert (many["low"], many["high"]) == pytest.approx(interval, abs=1e-4)


def dated(*texts, **columns):
    return pl.DataFrame({"date": "2024-01-01", "text": texts, **columns})


def by_brand(result, column):
    return dict(result.table.select("brand", column).rows())


@pytest.mark.filterwarnings("ignore::affectkg.AffectWarning")
@pytest.mark.parametrize(
    ("brand", "mentions", "others"),
    [
        (
            "United",
            [
                "@united hi",
                "hi #UnitedAirlines",
                "#flyunited",
                "#unitedfail!",
                "@UNITED_help",
                "United flies to the United States",
            ],
            [
                "a united front",
                "#UnitedStates",
                "#ManchesterUnited",
                "the United Nations",
                "#reunited",
            ],
        ),
        (
            "Southwest",
            ["@SouthwestAir", "#southwestairlines"],
            ["southwest winds", "#southwestern"],
        ),
        ("Shell", ["Shell", "SHELL's", "@shell"], ["a shell", "#shellfish", "#nutshell"]),
        ("Sunjet", ["sunjet", "#neversunjetagain", "@SunjetCargo"], ["sunjets", "sun"]),
        ("Zuma", ["#ZumaRunning", "@zuma_paris"], ["#montezuma", "#zumanity"]),
        ("North Air", ["@NorthAir", "north-air", "#north_air"], ["north of the air"]),
        ("Nescaf\u00e9", ["nescaf\u00e9", "Nescafe", "#nescafe"], ["caf\u00e9"]),
        ("AT&T", ["at&t", "@ATT", "@ATTHelp"], ["#attack", "at t"]),
        ("C++", ["C++ is fast"], ["#c", "C"]),
        ("a.b", ["a.b"], ["axb"]),
        ("Acme=@roadrunner", ["@RoadRunner hi"], ["a roadrunner"]),
    ],
)
def test_what_counts_as_a_mention(track, brand, mentions, others):
    texts = dated(*mentions, *others).with_columns(
        date=pl.date(2024, 1, 1) + pl.duration(days=pl.int_range(pl.len()))
    )
    counted = track(texts, brands=[brand], period="day").table["documents"]
    assert texts.filter(counted > 0)["text"].to_list() == mentions


def test_misses_are_reported(track):
    texts = dated("Shell is rude.", "shell is rude", "shell again", "#shellshocked", "Sun jet")
    with pytest.warns(AffectWarning) as warnings:
        track(texts, brands=["Shell", "Sunjet", "Acme"])
    shell, sunjet, acme = (str(warning.message) for warning in warnings)
    assert "'shell' (2), '#shellshocked' (1)" in shell and "Shell=shell" in shell
    assert "Sunjet=Sun jet" in sunjet
    assert "No text names 'Acme'" in acme


def test_a_name_is_not_scored_but_the_rest_of_its_hashtag_is(track):
    result = track(dated("Delight #delight #RudeDelightJet"), brands=["Delight=DelightJet"])
    assert by_brand(result, "desired") == {"Delight": 0}
    assert by_brand(result, "undesired_terms") == {"Delight": "rude"}


def test_the_names_of_a_repeated_brand_add_up(track):
    texts = dated("Skyhop is rude.", "SH is friendly.", "SkyH is late.")
    result = track(texts, brands=["Skyhop=SH", "skyhop=SkyH"])
    assert by_brand(result, "documents") == {"Skyhop": 3}


@pytest.mark.filterwarnings("ignore::affectkg.AffectWarning")
@pytest.mark.parametrize(
    ("text", "acme", "zenith"),
    [
        ("Unlike Acme, Zenith is friendly.", set(), {"friendly"}),
        ("Acme is more rude than Zenith. And flimsy.", {"rude", "flimsy"}, set()),
        ("What a delay. I flew Acme. The crew was rude.", {"delay", "rude"}, set()),
        (
            "A delay! Acme again. So rude. Then Zenith. So friendly.",
            {"delay", "rude"},
            {"friendly"},
        ),
        (
            "Acme was rude, but Zenith was friendly. And cheerful.",
            {"rude"},
            {"friendly", "cheerful"},
        ),
        (
            "Acme and Zenith are friendly but flimsy.",
            {"friendly", "flimsy"},
            {"friendly", "flimsy"},
        ),
    ],
)
def test_which_brand_a_sentence_counts_for(track, text, acme, zenith):
    terms = track(dated(text), brands=["Acme", "Zenith"]).drivers.filter(kind="term")
    assert set(terms.filter(brand="Acme")["text"]) == acme
    assert set(terms.filter(brand="Zenith")["text"]) == zenith


def test_a_column_gives_the_brand(track, monkeypatch):
    monkeypatch.setitem(batches.BATCH_BYTES, "lexical", 50)
    texts = dated(
        *("Rude crew. Acme next time.", "Friendly crew.", "Delight had a delay.", "Flimsy."),
        Firm=["Zenith", " ZENITH.", "Delight", ""],
    )
    with pytest.warns(AffectWarning, match="1 rows with no brand"):
        result = track(texts, brand_column="firm")
    assert by_brand(result, "sentences") == {"Delight": 1, "Zenith": 3}
    assert by_brand(result, "desired_terms") == {"Delight": "", "Zenith": "friendly"}

    with pytest.warns(AffectWarning, match="1 rows with a brand that is not tracked"):
        chosen = track(texts[:3], brand_column="firm", brands=["Z=zenith"])
    assert by_brand(chosen, "documents") == {"Z": 2}

    monkeypatch.undo()
    with pytest.raises(InputError, match="more than 200 brands"):
        track(dated(*"x" * 201, id=range(201)), brand_column="id")
    with pytest.raises(InputError, match="too long for the name of a brand"):
        track(dated("Rude crew. " * 1000), brand_column="text")


@pytest.fixture(scope="module")
def emotions_folder(real_resources, tmp_path_factory):
    """Lexicons whose dimensions are not valence, beside `words`, which is."""
    folder, models = tmp_path_factory.mktemp("emotions"), built_in_models()
    add_words(folder, "words", {"valence": WORDS})
    add_words(folder, "wheel", {"anger": {"livid": 1}, "joy": {"glad": 1}}, models["plutchik"])
    add_words(folder, "glass", {"temper": {"livid": -1, "glad": 1}}, models["hourglass"])
    add_words(folder, "vad", {"arousal": {"rude": 1, "cheerful": 1}}, models["vad"])
    one_sided = {
        "fear": {"livid": 1},
        "surprise": {"rude": 1},
        "lateness": {"delay": 1, "livid": 1},
        "warmth": {"friendly": 1, "glad": 1},
        "^colour.*$": {"teal": 1},
    }
    dimensions = [Dimension(name, name) for name in one_sided]
    dimensions.append(Dimension("stress", "high stress", "low stress"))
    words = one_sided | {"stress": {"delay": 1, "livid": 1, "cheerful": -1}}
    add_words(folder, "own", words, Model(tuple(dimensions)))
    return folder


@pytest.fixture(scope="module")
def emotions_store(emotions_folder):
    return Store(emotions_folder)


@pytest.mark.parametrize(
    ("lexicon", "dimension", "word", "part", "assumption"),
    [
        ("wheel", "anger", "livid", "undesired", "'anger' as undesired"),
        ("wheel", "joy", "glad", "desired", "'joy' as desired"),
        ("glass", "temper", "livid", "undesired", "'calmness' as desired"),
        ("own", "fear", "livid", "undesired", "'fear' as undesired"),
        ("own", "lateness", "livid", "undesired", "as undesired, since its words, such as 'delay'"),
        ("own", "warmth", "glad", "desired", "'warmth' as desired"),
        ("own", "stress", "livid", "undesired", "'high stress' as undesired"),
    ],
)
def test_an_unpleasant_dimension_counts_against(
    emotions_store, lexicon, dimension, word, part, assumption
):
    with pytest.warns(AffectWarning, match=assumption):
        result = emotions_store.track(
            lexicon, dated(f"It left me {word}."), dimension=dimension, sentiment="words"
        )
    [row] = result.table.to_dicts()
    assert row[f"{part}_terms"] == word
    assert row["success"] == pytest.approx(
        row[part] * (2 / 3 if part == "desired" else -2 / 3), abs=1e-5
    )
    assert row[part] > 0


def test_the_built_in_sentiment_knows_that_lateness_is_unpleasant(store, tmp_path):
    words = {"lateness": dict.fromkeys(["delay", "late", "postpone", "holdup"], 1)}
    add_words(tmp_path / "store", "own", words, Model((Dimension("lateness", "lateness"),)))
    with pytest.warns(AffectWarning, match="'lateness' as undesired"):
        assert store.track("own", dated("Late again.")).table["success"][0] < 0


@pytest.mark.parametrize(
    ("lexicon", "dimension"), [("vad", "arousal"), ("own", "surprise"), ("own", "^colour.*$")]
)
def test_the_user_is_asked_about_a_dimension_that_is_neither(emotions_store, lexicon, dimension):
    def success(**choices):
        texts = dated("Rude and teal.")
        choices |= {"dimension": dimension, "sentiment": "words", "weights": {"sentiment": 0}}
        return emotions_store.track(lexicon, texts, **choices).table["success"][0]

    with pytest.raises(InputError, match="--counts-as desired or"):
        success()
    assert success(counts_as="desired") == pytest.approx(-success(counts_as="undesired"))
    assert success(counts_as="desired") > 0


def test_the_names_of_columns_and_indicators_are_only_text(track, tmp_path):
    names = ["period", "day", "success", "sentiment", "^v.*$", "*", "value", "desired_terms"]
    (path := tmp_path / "web.csv").write_text(
        f"date,{','.join(names)}\n2024-01-01{',1' * 8}\n2024-01-08{',3' * 8}\n"
    )
    texts = pl.DataFrame({"^d.*$": ["2024-01-01", "2024-01-08"], "^t.*$": "rude", "^b.*$": "^b$"})
    columns = {"date_column": "^d.*$", "text_column": "^t.*$", "brand_column": "^b.*$"}
    with pytest.warns(AffectWarning, match="The indicator '.*' is 'indicator_"):
        result = track(texts, indicators=path, weights={"period": 2, "^v.*$": 1}, **columns)
    assert result.table["period"].to_list() == [date(2024, 1, 1), date(2024, 1, 8)]
    assert result.table["brand"].to_list() == ["^b$", "^b$"]
    for name in ("indicator_period", "day", "indicator_success", "^v.*$", "*", "value"):
        assert result.table[name].to_list() == pytest.approx([-1 / 3, 0.2], abs=1e-5)
    rise = result.table["success"].diff()[1]
    assert rise == pytest.approx((0.2 + 1 / 3) * 4.5 / 7.5, abs=1e-4)


def test_indicators_share_the_encoding_and_brand_column(words_folder, command, tmp_path):
    (tmp_path / "posts.csv").write_text("date,firma,text\n2024-01-01,Łoś,rude\n", "cp1250")
    (tmp_path / "web.csv").write_text("date,firma,wejścia\n2024-01-01,łoś,5\n", "cp1250")
    done = command(
        *("track", "words", tmp_path / "posts.csv", "--indicators", tmp_path / "web.csv"),
        *("--brand-column=firma", "--encoding=cp1250", "--sentiment=words"),
        *("--store", words_folder),
    )
    assert pl.read_csv(done.stdout.encode()).select("brand", "wejścia").rows() == [("Łoś", 0)]


def test_indicators_that_cannot_count_are_reported(track, tmp_path):
    (path := tmp_path / "web.csv").write_text("date,visits\n2019-01-01,5\n,6\nTotal,11\n")
    with pytest.warns(AffectWarning) as warnings:
        track(indicators=path)
    undated, outside = (str(warning.message) for warning in warnings)
    assert "1 numbers with no date" in undated
    assert "'visits' has no value" in outside


def test_indicators_and_weights(track, tmp_path):
    (path := tmp_path / "web.csv").write_text(
        "Traffic\n\nDay;Brand;Visits\n2.1.2024;acme;900\n17.1.2024;ACME;2.700\n"
    )
    plain, weighed = (
        track(brands=BRANDS, **more).table
        for more in ({}, {"indicators": path, "weights": {"visits": 3}})
    )
    assert weighed["Visits"].to_list()[::4] == pytest.approx([-1 / 3, 0.2], abs=1e-5)
    assert weighed["success"][0] == pytest.approx((plain["success"][0] - 1 / 3) / 2, abs=1e-5)
    with pytest.raises(InputError, match="no part to weigh 'views'"):
        track(weights={"views": 1})


def test_the_workbench_has_the_brand_column_and_names_its_fields(emotions_folder):
    upload = {"file": ("posts.csv", "date,firm,text\n2024-01-01,Zenith,So rude.\n")}
    with affectkg_server(emotions_folder) as address:
        token = re.search('name="token" value="(.*?)"', requests.get(f"{address}/-/track").text)[1]
        fields = {"token": token, "lexicon": "own", "dimension": "surprise", "brand_column": "firm"}
        asked = requests.post(f"{address}/-/track", fields, files=upload)
        drawn = requests.post(f"{address}/-/track", fields | {"counts_as": "desired"}, files=upload)
    assert asked.status_code == 400 and "with \u201cCounts as\u201d desired" in asked.text
    assert drawn.ok and "<td>Zenith</td>" in drawn.text


def test_the_command_uses_the_built_in_sentiment(real_folder, real_store, command, tmp_path):
    pl.DataFrame({"When": ["5 March 2024", ""], "body": ["An awful, boring show.", "x"]}).write_csv(
        tmp_path / "a.csv"
    )
    done = command(
        "track",
        "tv",
        tmp_path / "a.csv",
        "--date-column",
        "when",
        "--store",
        real_folder,
        "--drivers",
    )
    assert (
        "2024-03-05,all,negative,term,awful,1," in done.stdout
        and "1 rows with no date" in done.stderr
    )
    assert real_store.list()["name"].to_list() == ["tv"]
