import io

import pytest

from affectkg import InputError
from affectkg.core.table import Table
from affectkg.formats.output import printable, write_csv
from affectkg.formats.terms import read_terms


def read(tmp_path, content):
    (tmp_path / "terms.csv").write_text(content, encoding="utf-8")
    return read_terms(tmp_path / "terms.csv")


@pytest.mark.parametrize(
    "content",
    [
        "term\nNaN\nword\nwell, well\n;)\n",
        'NaN\nword\n"well, well"\n;)\n',
        "Terms to rate\n\nWord\nNaN\nword\n\nwell, well\n;)\n",
        'id;Term\n1;NaN\n2;word\n3;well, well\n4;";)"\n',
    ],
)
def test_terms_keep_their_order_and_spelling(tmp_path, content):
    assert read(tmp_path, content) == Table(
        ["term"], [("NaN",), ("word",), ("well, well",), (";)",)]
    )


def test_synsets(tmp_path):
    assert read(tmp_path, "01148283-a\n") == Table(["synset"], [("01148283-a",)])
    with pytest.raises(InputError, match="line 3: 'happy' is not a synset id"):
        read(tmp_path, "synset\n01148283-a\nhappy\n")


def test_a_table_without_a_term_column(tmp_path):
    with pytest.raises(InputError, match="no column is named 'term' or 'synset'"):
        read(tmp_path, "text,rating\ngood,1\n")


def test_formulas_stay_text_in_csv_and_come_back(tmp_path):
    stream = io.StringIO()
    write_csv(Table(["term", "value"], [("=1+1", -0.5), ("-ish", None)]), stream)
    assert stream.getvalue() == "term,value\n'=1+1,-0.5\n'-ish,\n"
    assert read(tmp_path, stream.getvalue()).rows == [("=1+1",), ("-ish",)]


def test_control_characters_do_not_reach_a_terminal():
    assert printable("a\x1b[2Jb") == "a\\x1b[2Jb"
