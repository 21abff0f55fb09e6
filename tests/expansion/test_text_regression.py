"""The regression by which scored texts move their words."""

import numpy as np
import pytest
from scipy import sparse

from affectkg.core.model import Dimension
from affectkg.expansion.text_regression import Regression, word_moves
from affectkg.knowledge.corpus_evidence import WordCounts

VALENCE = Dimension("valence", "positive", "negative")


def moves(plain, scores, negated=None):
    plain = sparse.csr_array(np.array(plain, float))
    negated = 0 * plain if negated is None else sparse.csr_array(np.array(negated, float))
    width = plain.shape[1]
    return word_moves(
        WordCounts(np.arange(width), plain, negated, is_name=np.zeros(width, bool)),
        VALENCE,
        Regression(gain=1, noise=0.5),
        scores=np.array(scores, float),
        values=np.zeros(width),
        variances=np.full(width, 0.2),
    ).toarray()


def test_a_word_of_every_text_does_not_take_on_their_tone():
    texts = [[1, 0, 0]] * 40 + [[1, 1, 0]] * 40 + [[1, 0, 1]] * 10 + [[0, 0, 0]] * 40
    everywhere, blame, praise = moves(texts, [-0.4] * 40 + [-1] * 40 + [1] * 10 + [-0.4] * 40).sum(
        0
    )
    assert abs(everywhere) < 0.1
    assert blame < -0.5 and praise > 0.5


def test_only_the_texts_that_have_a_word_have_a_share_in_it():
    by_text = moves([[1, 0], [0, 1], [1, 0]], [1, -1, 0.5])
    assert by_text[1, 0] == by_text[0, 1] == 0
    assert by_text[0, 0] > by_text[2, 0] > 0


def test_a_negated_word_moves_the_other_way():
    by_word = moves([[0, 1], [0, 0]], [1, -1], negated=[[0, 0], [1, 0]]).sum(axis=0)
    assert by_word[0] > 0


def test_the_shares_add_up_to_the_ridge_solution():
    random = np.random.default_rng(0)
    counts, scores = random.integers(0, 2, (30, 5)), random.uniform(-1, 1, 30)
    design = np.column_stack([counts / np.sqrt(counts.sum(1) + 1)[:, None], np.ones(30)])
    penalty = 0.5 * np.diag(1 / np.array([0.2] * 5 + [0.25]))
    solution = np.linalg.solve(design.T @ design + penalty, design.T @ scores)
    assert moves(counts, scores).sum(axis=0) == pytest.approx(solution[:5], abs=1e-6)
