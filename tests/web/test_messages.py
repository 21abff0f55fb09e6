import pytest

from affectkg._support.cache_location import cache_folder
from affectkg.web.messages import in_form_terms, with_senses_in_words

LABELS = {"--scale": "Scale", "--column": "Labels", "--column text": "Texts"}


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Two sheets. Choose one with --sheet.", "Two sheets. Choose one under “Sheet”."),
        ("State it, as in --scale 1..5.", "State it under “Scale”, such as 1..5."),
        ("Give --scale 0..1, or --scale=-1..1.", "Set “Scale” to 0..1, or “Scale” -1..1."),
        ("Unclear. Name it with --column text=NAME.", "Unclear. Name it under “Texts”."),
        (
            "It is unknown. Use another word, or name an --encoder.",
            "It is unknown. Use another word.",
        ),
        ("It is damaged. Run `affectkg validate`. Sorry.", "It is damaged. Sorry."),
        ("Give a site with --base.", "Give a site under “Base”."),
        ("Line 2: '--sheet. Or `x`' is no word.", "Line 2: '--sheet. Or `x`' is no word."),
        ("A well--known word. It is -1.", "A well--known word. It is -1."),
    ],
)
def test_options_become_fields_or_are_left_out(message, expected):
    assert in_form_terms(message, LABELS) == expected


def test_a_kept_file_is_called_by_its_name():
    path = cache_folder() / "workbench" / ("a" * 16) / "uploads" / ("b" * 16) / "my words.csv"
    assert in_form_terms(f"{path}, line 2: no.") == "my words.csv, line 2: no."


def test_a_synset_number_becomes_words_and_a_definition(store):
    worded = with_senses_in_words("It does not match the synset 01148283-a.", store)
    assert worded.startswith("It does not match the sense “happy: enjoying")
    for message in ("'x' is not a synset id such as 01148283-a.", "It has no sense 99999999-n."):
        assert with_senses_in_words(message, store) == message
