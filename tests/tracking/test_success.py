from datetime import date

import numpy as np
import polars as pl
import pytest
from scipy import stats

from affectkg import AffectWarning, InputError
from affectkg.scoring import batch_runner
from tests.tracking.corpora import BRANDS, NEWS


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

    monkeypatch.setitem(batch_runner.BATCH_BYTES, "lexical", 50)
    many = track(pl.concat([NEWS[:3]] * 12), brands=BRANDS).table.row(0, named=True)
    interval = stats.ttest_1samp(np.tile(scores, 12), 0).confidence_interval()
    assert (many["low"], many["high"]) == pytest.approx(interval, abs=1e-4)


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
