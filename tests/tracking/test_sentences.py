"""The sentences behind every figure add up to it."""

import datetime

import polars as pl
import pytest

from affectkg import InputError
from affectkg.tracking.columns import PARTS
from affectkg.tracking.marking import Word, marked
from tests.tracking.corpora import FLIGHTS, dated

EXACTLY = {"abs": 1e-4}


@pytest.fixture(scope="module")
def flights(aspects_store):
    texts = pl.concat([FLIGHTS, dated("Zuma was rude, but Acme is roomy. So cheap, and so cheap.")])
    options = {"brands": ["Acme", "Zuma"], "sentiment": "words", "period": "week"}
    return aspects_store.track("aspects", texts, keep_sentences=True, **options)


def test_sentences_add_up_to_each_mean(flights):
    for row in [*flights.table.to_dicts(), *flights.summary.to_dicts()]:
        behind = flights.sentences_behind(
            row["brand"], period=row.get("period"), dimension=row["dimension"]
        )
        assert len(behind) == row["volume"]
        assert behind["amount"].sum() == pytest.approx(row["mean"] or 0, **EXACTLY)


def test_sentences_add_up_to_success_and_to_its_parts(flights):
    for row in flights.success.drop_nulls("success").to_dicts():
        behind = flights.sentences_behind(row["brand"], period=row["period"])
        assert len(behind) == row["sentences"]
        assert behind["amount"].sum() == pytest.approx(row["success"], **EXACTLY)
        for part, (score, sign) in PARTS.items():
            behind = flights.sentences_behind(row["brand"], period=row["period"], part=part)
            bar = row[part] * sign * flights.weights[score]
            assert behind["amount"].sum() == pytest.approx(bar, **EXACTLY)


@pytest.mark.parametrize("report", ["success", "dimensions", "summary"])
def test_sentences_add_up_to_each_driver(flights, report):
    drivers = flights.as_report(report).drivers.filter(kind="term").to_dicts()
    assert drivers
    for row in drivers:
        place = {name: row.get(name) for name in ("period", "dimension", "part")}
        behind = flights.sentences_behind(row["brand"], driver=row["text"], **place)
        assert behind["amount"].sum() == pytest.approx(row["amount"], **EXACTLY)
        assert all(words.startswith(row["text"]) for words in behind["words"])


def test_a_sentence_has_its_row_date_and_words(flights):
    behind = flights.sentences_behind("zuma", period="2024-01-03", dimension="Service")
    assert behind.select("row", "date", "brand", "sentence", "words").rows() == [
        (7, datetime.date(2024, 1, 1), "Zuma", "Zuma was rude", "rude")
    ]
    everything = flights.sentences()
    assert everything["row"].to_list() == [1, 2, 3, 4, 5, 6, 7, 7, 7]
    assert everything["price"].is_not_null().sum() == 2


def test_batches_keep_their_rows_and_words(track, monkeypatch):
    monkeypatch.setattr("affectkg.scoring.batch_runner.BATCH_BYTES", {"lexical": 60})
    monkeypatch.setattr("affectkg._support.parallel._SECONDS_BEFORE_SPREADING", float("inf"))
    behind = track(dated(*["So. Rude.", "Friendly."] * 4), keep_sentences=True).sentences_behind()
    found = behind.drop_nulls("words").sort("row").select("row", "words").rows()
    assert found == list(enumerate(["rude", "friendly"] * 4, 1))


@pytest.mark.parametrize(
    ("point", "message"),
    [
        ({}, "Name one of the brands: Acme, Zuma"),
        ({"brand": "Acne"}, "Did you mean 'Acme'"),
        ({"brand": "Acme", "period": "2023-01-01"}, "in no week that was tracked"),
        ({"brand": "Acme", "dimension": "price", "part": "desired"}, "lowering, raising"),
        ({"brand": "Acme", "driver": "rude"}, "Name the part"),
    ],
)
def test_a_figure_that_was_not_tracked_is_refused(flights, point, message):
    with pytest.raises(InputError, match=message):
        flights.sentences_behind(**point)


def test_sentences_are_kept_only_when_asked_for(track):
    with pytest.raises(InputError, match="keep_sentences=True"):
        track().sentences_behind()


@pytest.mark.parametrize(
    ("written", "scored", "word"),
    [
        ("Rude Air is Rude, it is.", "it is Rude, it is.", "Rude"),
        ("Ugh #AcmeSucks", "Ugh # it #Sucks", "Sucks"),
        ("Acme crew was great", "it crew was great", "crew was great"),
    ],
)
def test_words_are_marked_where_they_were_written(written, scored, word):
    start = scored.index(word)
    pieces = marked(written, scored, [Word(start, start + len(word), 1)])
    before, own = pieces[:2]
    assert "".join(piece.text for piece in pieces) == written
    assert (before.text, own.text, bool(own.word)) == (written[: written.rindex(word)], word, True)


def test_a_sentence_has_one_driver_on_a_dimension_and_shows_its_other_words(aspects_store):
    texts = dated("Friendly and friendly, if rude.")
    result = aspects_store.track("aspects", texts, sentiment="words", keep_sentences=True)
    assert result.drivers.filter(kind="term").select("text", "count").rows() == [("friendly", 1)]
    assert result.sentences_behind(dimension="service")["words"].to_list() == ["friendly; rude"]


def test_the_command_lists_the_sentences(command, words_folder, tmp_path):
    dated("So. Rude.").write_csv(texts := tmp_path / "texts.csv")
    options = "--sentiment=words", "--sentences", "--format=csv", f"--store={words_folder}"
    listed = pl.read_csv(command("track", "words", texts, *options).stdout.encode())
    assert listed.select("sentence", pl.col("success") < 0).rows() == [
        ("So.", False),
        ("Rude.", True),
    ]
