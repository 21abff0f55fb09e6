import polars as pl
import pytest

from affectkg import AffectWarning, InputError
from affectkg.scoring import batch_runner
from tests.tracking.corpora import by_brand, dated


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
    monkeypatch.setitem(batch_runner.BATCH_BYTES, "lexical", 50)
    texts = dated(
        *("Rude crew. Acme next time.", "Friendly crew.", "Delight had a delay.", "Flimsy."),
        Firm=["Zenith", " ZENITH.", "Delight", ""],
    )
    with pytest.warns(AffectWarning, match="1 row with no brand"):
        result = track(texts, brand_column="firm")
    assert by_brand(result, "sentences") == {"Delight": 1, "Zenith": 3}
    assert by_brand(result, "desired_terms") == {"Delight": "", "Zenith": "friendly"}

    with pytest.warns(AffectWarning, match="1 row with a brand that is not tracked"):
        chosen = track(texts[:3], brand_column="firm", brands=["Z=zenith"])
    assert by_brand(chosen, "documents") == {"Z": 2}

    monkeypatch.undo()
    with pytest.raises(InputError, match="more than 200 brands"):
        track(dated(*"x" * 201, id=range(201)), brand_column="id")
    with pytest.raises(InputError, match="too long for the name of a brand"):
        track(dated("Rude crew. " * 1000), brand_column="text")


def test_texts_in_other_languages_are_left_out(track):
    texts = dated("Sunjet is rude.", "Sunjet war leider nicht pünktlich und sehr rude.")
    with pytest.warns(AffectWarning, match="not in English.*--language de"):
        assert track(texts, brands=["Sunjet"]).table["documents"].to_list() == [1]
