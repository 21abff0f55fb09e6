import pytest

from affectkg.formats.plain_copies import plain_copy


@pytest.mark.parametrize("written_in", ["cp1252", "utf-8"])
def test_one_choice_of_encoding_serves_a_mixed_set_of_files(tmp_path, written_in):
    path = tmp_path / "a.csv"
    path.write_bytes("text\r\ncafé".encode(written_in))
    copy = plain_copy(path, tmp_path / "copies", encoding="cp1252", sheet="of another file")
    assert (copy.name, copy.read_bytes()) == ("a.csv", "text\r\ncafé".encode())
