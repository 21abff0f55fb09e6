import re
import xml.etree.ElementTree as ElementTree
from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy import stats

from affectkg import AffectWarning, InputError
from affectkg.scoring import batch_runner
from affectkg.scoring.engine import Engine
from tests.tracking.corpora import FLIGHTS, dated

BRANDS = ["Acme", "Zuma"]
FIRST_WEEK, SECOND_WEEK = date(2024, 1, 1), date(2024, 1, 8)


@pytest.fixture
def track(aspects_store):
    def run(texts=FLIGHTS, lexicon="aspects", **choices):
        usual = {"sentiment": "words", "period": "week", "brands": BRANDS}
        return aspects_store.track(lexicon, texts, **usual | choices)

    return run


def cell(table, **keys):
    return table.filter(**keys).row(0, named=True)


def test_all_dimensions_are_tracked_and_silence_is_no_opinion(track, aspects_store):
    table = track().table
    assert table.select("period", "brand", "dimension").rows() == [
        (week, brand, dimension)
        for week in (FIRST_WEEK, SECOND_WEEK)
        for brand in BRANDS
        for dimension in ("service", "comfort", "price")
    ]
    first = table.filter(period=FIRST_WEEK, brand="Acme")
    assert first["volume"].to_list() == [3, 1, 0]
    assert first["share"].to_list() == pytest.approx([3 / 4, 1 / 4, 0])
    said = ["friendly but cramped", "friendly", "rude"]
    scores = aspects_store.score("aspects", said)
    service, comfort, price = first.to_dicts()
    assert service["mean"] == pytest.approx(scores["service"].mean(), abs=1e-5)
    assert (service["raised_by"], service["lowered_by"]) == ("friendly", "rude")
    assert comfort["mean"] == pytest.approx(scores["comfort"][0], abs=1e-5)
    assert price["mean"] is None and price["lowered_by"] is None
    assert cell(table, period=SECOND_WEEK, brand="Zuma")["share"] is None


def test_an_opinion_goes_to_its_brand(track):
    table = track(dated("Acme is cheap, but Zuma is overpriced and rude.")).table.drop_nulls("mean")
    assert table.select("brand", "dimension", pl.col("mean") > 0).rows() == [
        ("Acme", "price", True),
        ("Zuma", "service", False),
        ("Zuma", "price", False),
    ]


def test_the_interval_and_the_summary_do_not_depend_on_batches(track, aspects_store, monkeypatch):
    texts = pl.concat([FLIGHTS] * 4)
    whole = track(texts, report="Summary")
    monkeypatch.setitem(batch_runner.BATCH_BYTES, "lexical", 300)
    assert_frame_equal(track(texts).summary, whole.table, abs_tol=1e-5)
    scores = aspects_store.score("aspects", texts.filter(pl.col("text").str.contains("Acme")))
    spoken = [score for score in scores["service"] if score]
    row = cell(whole.table, brand="Acme", dimension="service")
    interval = stats.ttest_1samp(spoken, 0).confidence_interval()
    assert (row["volume"], row["low"], row["high"]) == pytest.approx((16, *interval), abs=1e-4)
    driver = cell(whole.drivers, brand="Acme", dimension="service", part="lowering", kind="term")
    assert (driver["text"], driver["count"]) == ("rude", 8)


def test_the_texts_are_read_once_for_all_dimensions(track, monkeypatch):
    readings = []
    analyse = Engine.analyse
    monkeypatch.setattr(
        Engine, "analyse", lambda self, texts: readings.append(texts) or analyse(self, texts)
    )
    track(counts_as="desired")
    assert len(readings) == 2  # the other is for sentiment


def test_one_dimension_gives_success_unless_asked(track):
    alone = track(dimension=["Service", "service"], counts_as="desired")
    assert alone.table.columns == track(lexicon="words").table.columns
    assert alone.table.equals(alone.success) and alone.summary is None
    asked = track(dimension="service", counts_as="desired", report="dimensions")
    assert asked.table.equals(track().table.filter(dimension="service"))
    assert asked.success.equals(alone.table)
    assert track(dimension=["price", "service"]).table["dimension"][:2].to_list() == [
        "price",
        "service",
    ]


def test_success_is_not_diluted_by_dimensions_that_go_unmentioned(track, aspects_store):
    def success(text, **choices):
        return track(dated(text), brands=(), report="success", **choices).table.row(0, named=True)

    assert success("Rude.") == success("Rude.", dimension="service", counts_as="desired")
    scores = aspects_store.score("aspects", "Rude and cramped.").row(0, named=True)
    expected = -(scores["service"] + scores["comfort"]) / 2
    assert success("Rude and cramped.")["undesired"] == pytest.approx(expected, abs=1e-5)
    for counts_as in ({"Price": "undesired"}, ["price=Undesired", "desired"]):
        assert success("Cheap.", counts_as=counts_as)["undesired_terms"] == "cheap"


def test_emotions_keep_their_own_scale_and_count_as_their_model_says(words_store):
    with pytest.warns(AffectWarning) as warnings:
        result = words_store.track(
            "wheel", dated("Cheerful."), sentiment="words", dimension=["joy", "fear", "surprise"]
        )
    against, neither = (str(warning.message) for warning in warnings)
    assert "'fear' as undesired" in against and "--counts-as surprise=desired" in neither
    assert result.table["volume"].to_list() == [1, 0, 0] and result.success["desired"][0] > 0


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"dimension": ["service", "prize"]}, "Did you mean 'price'"),
        ({"counts_as": "prize=desired"}, "Did you mean 'price'"),
        ({"counts_as": {"price": "good"}}, "no way to count a dimension 'good'"),
        ({"report": "sumary"}, "Did you mean 'summary'"),
    ],
)
def test_mistakes_are_named(track, choices, message):
    with pytest.raises(InputError, match=message):
        track(**choices)


def test_the_chart_has_a_bar_only_where_something_was_said(track, tmp_path):
    name = "</svg><b>"
    result = track(dated(f"{name} is rude."), brands=[name])
    drawing = ElementTree.fromstring(result.chart.svg())
    assert {name, "service", "rude", "nothing was said of it"} <= set(drawing.itertext())
    _success, service = (one.text for one in drawing.iterfind(".//{*}title"))
    assert service.endswith("sentences: 1; lowered by: rude")
    page = result.chart.html().decode()
    assert page.count("<svg") == 4 and name not in page
    assert result.chart.png().startswith(b"\x89PNG")


def test_a_png_that_would_fill_the_memory_is_refused(track):
    texts = dated(*["Rude."] * 200, firm=[f"Firm {number}" for number in range(200)])
    with pytest.raises(InputError, match="too large for a PNG"):
        track(texts, brands=(), brand_column="firm").chart.png()


def test_brands_that_no_text_names_have_empty_rows(track):
    with pytest.warns(AffectWarning, match="No text names"):
        result = track(dated("Rude."))
    assert result.table["volume"].to_list() == [0] * 6 and result.drivers.is_empty()
    assert b"no texts" in result.chart.svg()


def test_a_terminal_shows_dimensions_side_by_side(aspects_folder, command, tmp_path):
    FLIGHTS.write_csv(path := tmp_path / "flights.csv")
    done = command(
        *("track", "aspects", path, "--brand=Acme", "--period=week", "--sentiment=words"),
        *("--dimension=service", "--dimension=comfort", "--format=table"),
        *("--store", aspects_folder),
    )
    assert re.search(r"Acme +service +comfort", done.stdout)
    assert re.search(r"2024-01-01 +\+0\.\d\d \(3\) +-0\.\d\d \(1\)", done.stdout)
    assert re.search(r"service +4 +\S+ +friendly +rude", done.stdout)
