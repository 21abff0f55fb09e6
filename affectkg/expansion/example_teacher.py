"""Moving words to the values that they have in a user's labelled texts."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy import sparse

from affectkg._support.arrays import Floats, Ints
from affectkg.core.examples import Example
from affectkg.core.lexicon import DECIMALS
from affectkg.core.provenance import Channel, Run, Share
from affectkg.core.splits import EXAMPLES, Giver, GiverKind
from affectkg.expansion.rater import Rater, Rating
from affectkg.expansion.shifts import Shift, rounded_shifts
from affectkg.expansion.text_regression import Regression, TaughtSenses, word_moves
from affectkg.knowledge.corpus_evidence import WordCounts
from affectkg.knowledge.corpus_terms import find_new_terms
from affectkg.knowledge.knowledge import Knowledge
from affectkg.knowledge.mentions import find_mentions
from affectkg.knowledge.text_tokens import tokenise

_REGRESSION = Regression(gain=0.8, noise=0.5)
# A word's variance: one that has a value already moves more readily than a plain one.
_PLAIN_VARIANCE = 0.2
_VARIANCE_BY_VALUE = 0.5
_TOPIC_SHARE = 0.05  # a plain word in this part of the texts has half of the variance
_TOPIC_TEXTS = 10  # but it takes this many texts to tell a mere topic
_CLEAR_RELEVANCE = 0.5


class ExampleTeacher:
    """A `Teacher`. The same examples, under any numbers, give the same amounts."""

    def __init__(self, run: Run, knowledge: Knowledge) -> None:
        self._examples = [example for example in run.examples if example.text]
        tokens = tokenise([example.text for example in self._examples]).tokens
        new_terms = find_new_terms(tokens, knowledge.wordnet)
        self.knowledge = knowledge.with_terms(new_terms)
        """With the examples' own terms. The rater must be made from this."""
        terms = [*new_terms, *(seed.term for seed in run.seeds if seed.term and not seed.review)]
        mentions = find_mentions(tokens, knowledge.wordnet, _outside_rows(terms, self.knowledge))
        mentions = mentions.with_columns(text=pl.col("document"))
        self._counts = WordCounts.of(mentions, len(self._examples))

    def __call__(self, rater: Rater, rating: Rating) -> Shift | None:
        """Regress the labels on the words of the examples that have one on this dimension."""
        name = rating.dimension.name
        rows = [row for row, example in enumerate(self._examples) if name in example.scores]
        if not rows or not len(self._counts.words):
            return None
        examples = [self._examples[row] for row in rows]
        counts = self._counts.of_texts(rows)
        senses = TaughtSenses(rater, rating, counts)
        values = senses.word_means(senses.raw)
        portions = senses.portions
        variances = senses.can_move * _variances(counts, values)
        if rating.relevance is not None:  # so that general praise and blame stay out
            on_topic = np.minimum(rating.relevance[senses.rows] / _CLEAR_RELEVANCE, 1)
            word_on_topic = senses.word_means(on_topic)
            variances *= word_on_topic**2
            portions = portions * on_topic / word_on_topic.clip(min=1e-9)[senses.columns]
        moves = word_moves(
            counts,
            rating.dimension,
            _REGRESSION,
            scores=np.array([example.scores[name] for example in examples]),
            values=values,
            variances=variances,
        )
        to_senses = sparse.csc_array(
            (portions, (senses.columns, senses.rows)), (len(counts.words), len(rating.raw))
        )
        exact = moves.sum(axis=0) @ to_senses
        amounts = rounded_shifts(exact)
        # Each example's part is scaled, so that the parts add up to the rounded amount.
        scales = np.divide(amounts, exact, out=np.zeros(len(exact)), where=amounts != 0)
        to_senses = sparse.csc_array(to_senses @ sparse.diags_array(scales))
        return Shift(
            amounts,
            lambda traced: _largest_shares(
                sparse.csc_array(moves @ to_senses[:, traced]), examples, rater.settings.shares
            ),
            source=EXAMPLES,
            givers=[Giver(GiverKind.EXAMPLE, example=example.number) for example in examples],
            split=lambda traced: sparse.csr_array((moves @ to_senses[:, traced]).T),
        )


def _outside_rows(terms: Sequence[str], knowledge: Knowledge) -> dict[str, int]:
    """Give the rows of those of some terms, and of the corpus's, that WordNet lacks.

    Other terms are not looked for, or one that is merely being rated would move the rest.
    """
    rows = [found[0] for found in map(knowledge.word, terms) if found]
    rows += np.flatnonzero(knowledge.in_corpus).tolist()
    first = len(knowledge.wordnet.words)
    return {knowledge.inventory.terms[row]: row for row in rows if row >= first}


def _variances(counts: WordCounts, values: Floats) -> Floats:
    text_count = counts.plain.shape[0]
    texts_with_word = ((counts.plain + counts.negated) > 0).sum(axis=0)
    rarity = 1 / (1 + texts_with_word / max(_TOPIC_SHARE * text_count, _TOPIC_TEXTS))
    plain = _PLAIN_VARIANCE * rarity * ~counts.is_name
    variances: Floats = plain + _VARIANCE_BY_VALUE * np.abs(values).clip(max=1)
    return variances


def _largest_shares(
    amounts: sparse.csc_array, examples: Sequence[Example], count: int
) -> list[tuple[Share, ...]]:
    """For each sense (columns), list the examples (rows) that moved it most the way it went."""
    shares = []
    for start, end in zip(amounts.indptr[:-1], amounts.indptr[1:], strict=True):
        own = amounts.data[start:end].round(DECIMALS)
        rows: Ints = amounts.indices[start:end]
        largest = np.lexsort((rows, -own * np.sign(own.sum())))[:count]
        shares.append(
            tuple(
                Share(
                    None, Channel.EXAMPLE, float(own[place]), example=examples[rows[place]].number
                )
                for place in largest
                if own[place]
            )
        )
    return shares
