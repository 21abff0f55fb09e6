"""The affect encoder reads any text, each by itself."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affectkg.embeddings.affect_encoder import AFFECTS, MOST_PIECES, AffectEncoder


@pytest.fixture(scope="module")
def encoder(real_resources):
    return AffectEncoder()


@settings(max_examples=60)
@given(st.lists(st.text(st.characters(), max_size=40), max_size=4))
def test_pieces_lie_in_their_texts_and_depend_on_no_other(encoder, texts):
    pieces = encoder.read(texts)
    lengths = np.array([len(text) for text in texts], int)
    assert ((pieces.start < pieces.end) & (pieces.end <= lengths[pieces.text])).all()
    assert pieces.affects.shape == (len(pieces.text), len(AFFECTS))
    assert (np.abs(pieces.affects) <= 1).all() and (pieces.weight >= 0).all()
    for row, text in enumerate(texts):
        assert np.array_equal(encoder.read([text]).affects, pieces.affects[pieces.text == row])


@pytest.mark.parametrize("name", ["english", "multilingual"])
def test_common_words_are_one_piece_each(real_resources, name):
    text = "the film was good😀"
    pieces = AffectEncoder(name).read([text])
    spans = dict.fromkeys(zip(pieces.start, pieces.end, strict=True))
    assert [text[start:end].strip() for start, end in spans] == ["the", "film", "was", "good", "😀"]


def test_a_long_text_is_read_to_its_end(encoder):
    text = "the " * (3 * MOST_PIECES) + "horrible"
    pieces = encoder.read([text])
    assert pieces.end[-1] == len(text) and pieces.affects[-1, 0] < 0


def test_an_emoji_is_read_by_its_name_and_an_address_is_not_read(encoder):
    happy, angry, address = encoder.mean_affects(["😍", "😡", "www.awful-hate.example.com"])[:, 0]
    assert happy > 0.2 and angry < -0.2 and address == 0
