"""Spreadsheets of decisions."""

import pytest

import affectkg
from affectkg import InputError


@pytest.mark.parametrize(
    "content",
    [
        "term,dimension,decision,value,reason\ndire,,reject,,x\nfine,valence,set,-0.5,\nbad,,,,\n",
        "My review\n\n"
        "Word;Dimension;Verdict;Value;Why\r\nDire;;No;;x\r\n\r\nfine;Valence;;-0,5\r\n",
        "term\tdimension\tvalue\torigin\tdecision\nbad\tvalence\t-1\tseed\t\n"
        "dire\t\t0.4\texpanded\treject\nfine\tvalence\t0.16\texpanded\t-0.5\n",
    ],
)
def test_spreadsheets_as_people_save_them(toy_store, tmp_path, content):
    (tmp_path / "r.csv").write_text(content, "utf-16")
    assert toy_store.review_file("toy", tmp_path / "r.csv").number == 2
    assert toy_store.reviews("toy").select("term", "decision", "scores").rows() == [
        ("dire", "reject", ""),
        ("fine", "set", "valence=-0.5"),
    ]


def test_one_bad_row_stops_the_whole_file(toy_store, tmp_path):
    (tmp_path / "r.csv").write_text("term,dimension,value\ndire,fear,1\nfine,fear,7\n")
    with pytest.raises(InputError, match="line 3: 7 is outside"):
        toy_store.review_file("toy", tmp_path / "r.csv")
    assert toy_store.reviews("toy").is_empty()


def test_a_value_edited_in_an_export_is_not_passed_over(toy_store, tmp_path):
    (tmp_path / "r.csv").write_text(
        "term,dimension,value,origin,decision\ndire,fear,0.9,expanded,\n"
    )
    with pytest.raises(InputError, match=r"line 2: 'dire' has 0\.9 here and 0\.4"):
        toy_store.review_file("toy", tmp_path / "r.csv")


def test_a_sheet_that_is_sent_twice_is_stored_once(toy_store, tmp_path):
    sheet = tmp_path / "r.csv"
    rows = "dire,fear,0.4,0.1\ndire,fear,0.4,0.2\nfine,valence,0.16,no\nfine,valence,0.16,\n"
    sheet.write_text(f"term,dimension,current,decision\n{rows}")
    first = toy_store.review_file("toy", sheet)
    with pytest.warns(affectkg.AffectWarning, match="Nothing was stored"):
        assert toy_store.review_file("toy", sheet) == first
    sheet.write_text(f"term,dimension,current,decision\n{rows}good,valence,1,yes\n")
    toy_store.review_file("toy", sheet)
    assert toy_store.reviews("toy").select("number", "term").rows()[3:] == [(4, "good")]


def test_every_faulty_row_of_a_sheet_is_named_at_once(toy_store, tmp_path):
    toy_store.review("toy", "good", "accept")
    rows = {
        "dire,valence,-0.2,,": "'dire' has -0.2 here and -0.8",
        "fine,fear,,,7": "7 is outside",
        "fine,valence,0.9,accept,": "'fine' has 0.9 here",
        "bad,valence,-1,no,-0.5": "both says 'no' and gives the value -0.5",
        ",,,undo,": "no term",
        "bad,valence,-1,0.3,0.4": "two values",
        "bad,valence,-1,perhaps,": "'perhaps' is not accept",
        "dire,fear,less,,": "'less' is not a number",
    }
    lines = ["term,dimension,current,decision,value", *rows, "good,valence,1,reject,"]
    (tmp_path / "r.csv").write_text("\n".join(lines))
    with pytest.raises(InputError) as refusal:
        toy_store.review_file("toy", tmp_path / "r.csv")
    messages = str(refusal.value).splitlines()[1:]
    for line, (message, expected) in enumerate(zip(messages, rows.values(), strict=True), 2):
        assert f"line {line}: " in message and expected in message
    assert len(toy_store.list(versions=True)) == 2


def test_an_export_with_a_column_of_corrections(toy_store, tmp_path):
    toy_store.export("toy", tmp_path / "r.csv")
    header, first, *rest = (tmp_path / "r.csv").read_text("utf-8-sig").splitlines()
    (tmp_path / "r.csv").write_text("\n".join([f"{header},correction", f"{first},0.5", *rest]))
    toy_store.review_file("toy", tmp_path / "r.csv")
    assert toy_store.reviews("toy").select("term", "scores").rows() == [
        ("doom scrolling", "fear=0.5")
    ]


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_is_a_sheet(toy_store, library):
    columns = {"term": ["dire", "fine", "bad"], "decision": ["reject", None, None]}
    columns |= {"dimension": [None, "valence", None], "value": [None, 0.5, None]}
    toy_store.review_file("toy", pytest.importorskip(library).DataFrame(columns), reason="why")
    assert toy_store.reviews("toy").select("term", "scores", "reason").rows() == [
        ("dire", "", "why"),
        ("fine", "valence=0.5", "why"),
    ]


def test_a_sheet_outlasts_many_later_reviews(toy_store, tmp_path):
    for score in range(1, 8):
        toy_store.review("toy", "dire", "set", values={"fear": score / 100})
    (tmp_path / "r.csv").write_text("term,dimension,current,decision\ndire,fear,0.4,\nfine,,,no\n")
    assert toy_store.review_file("toy", tmp_path / "r.csv").number == 9
