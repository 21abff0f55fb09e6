"""The training sentences are well formed."""

import numpy as np

from training.sentences import FOLDER, joined, parse, read_sentences


def test_every_sentence_has_labels_in_range_and_marks_inside_it():
    sentences = read_sentences(FOLDER.glob("*/*.txt"))
    assert len(sentences) > 15_000
    assert np.abs([sentence.affects for sentence in sentences]).max() == 1
    assert all(0 <= m.start < m.end <= len(one.text) for one in sentences for m in one.marks)


def test_joining_moves_the_second_sentences_marks():
    both = joined(parse("0||It opens at nine."), parse("-2|a|The queue was {-endless}."))
    [mark] = both.marks
    assert both.text[mark.start : mark.end] == "endless"
    assert -0.5 < both.affects[0] < -0.3
