"""A scikit-learn transformer from texts to named features. This needs the `sklearn` extra."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from os import PathLike
from typing import Any, Self

import numpy as np
import polars as pl

from affectkg._support.arrays import Floats
from affectkg._support.extras import require
from affectkg.core.version import Version
from affectkg.errors import InputError
from affectkg.formats.frames import frame_of
from affectkg.scoring.batch_runner import BATCH_BYTES
from affectkg.scoring.languages import report_other_languages
from affectkg.scoring.options import Grammars, ScoringOptions
from affectkg.scoring.texts import cut_into_batches, text_cells
from affectkg.store import Store

require("sklearn", "affectkg.integrations.sklearn")

from sklearn.base import BaseEstimator, TransformerMixin  # noqa: E402
from sklearn.utils.validation import check_is_fitted, validate_data  # noqa: E402


class AffectFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns texts into a score for each dimension, and a relevance for each topical one.

    It takes a sequence of texts, or a table whose columns are all texts. With several columns,
    each feature's name starts with its column's, as in `title_valence`.

    Args:
        lexicon: What to score with: a name, `name@number`, a `Version`, or a built-in model.
        store: A `Store`, or its folder or address, if it is not the default one.
        with_matches: Add the feature `matches`: how many words and phrases counted.
        fill_value: The scores and relevance of a text in another language.
        mode: `lexical`, `syntactic` or `contextual`. By default, the lexicon decides.
        language: The texts' language, if it is not the lexicon's.
        reasoning: Rate words that the lexicon lacks. By default, if contextual or topical.
        lemmas: Match inflected forms.
        rules: Apply negation, modifiers and contrast.
        skip_quotes: Leave out what is in quotation marks.
        grammar: One or several grammar files, or languages of built-in ones.
        encoder: A transformers model that chooses senses in the contextual mode.

    Attributes:
        version_: The lexicon's `Version` when it was fitted. Later versions change nothing.
        scorer_: The `Scorer`. It is pickled along, so a fitted transformer needs no store.
    """

    def __init__(
        self,
        lexicon: str | Version = "sentiment",
        *,
        store: Store | str | PathLike[str] | None = None,
        with_matches: bool = False,
        fill_value: float = 0.0,
        mode: str | None = None,
        language: str | None = None,
        reasoning: bool | None = None,
        lemmas: bool = True,
        rules: bool = True,
        skip_quotes: bool = False,
        grammar: Grammars = None,
        encoder: str | None = None,
    ) -> None:
        self.lexicon = lexicon
        self.store = store
        self.with_matches = with_matches
        self.fill_value = fill_value
        self.mode = mode
        self.language = language
        self.reasoning = reasoning
        self.lemmas = lemmas
        self.rules = rules
        self.skip_quotes = skip_quotes
        self.grammar = grammar
        self.encoder = encoder

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.one_d_array = True
        tags.input_tags.allow_nan = True
        tags.transformer_tags.preserves_dtype = []
        return tags

    def fit(self, X: Any, y: Any = None) -> Self:
        """Prepare the lexicon's present version. Nothing is learned from the texts.

        Args:
            X: Texts, or a table of them. Only the columns' number and names are kept.
            y: It is not used.
        """
        if not isinstance(X, Iterator):  # which can be read only once
            self._columns(X, is_fitting=True)
        store = self.store if isinstance(self.store, Store) else Store(self.store)
        options = ScoringOptions.from_arguments(vars(self))
        self.scorer_ = store.scorer(self.lexicon, **asdict(options))
        self.version_ = self.scorer_.version
        return self

    def transform(self, X: Any) -> Floats:
        """Give a row of features for each row of texts. A missing text has zeros.

        Args:
            X: Texts, or a table with the columns that `fit` saw.
        """
        check_is_fitted(self, "scorer_")
        return np.hstack([self._features(texts) for texts in self._columns(X, is_fitting=False)])

    def get_feature_names_out(self, input_features: Iterable[str] | None = None) -> Any:
        """Name the features, as `Store.score` names its columns.

        Args:
            input_features: The names of the columns of texts. By default, those that `fit` saw.
        """
        check_is_fitted(self, "scorer_")
        names = self._own_names()
        count = getattr(self, "n_features_in_", 1)
        if count > 1:
            if input_features is None:
                numbered = [f"x{number}" for number in range(count)]
                input_features = getattr(self, "feature_names_in_", numbered)
            names = [f"{column}_{name}" for column in input_features for name in names]
        return np.array(names, object)

    def _own_names(self) -> list[str]:
        model = self.scorer_.model
        relevances = [dimension.relevance_column for dimension in model.topical_dimensions]
        others = [*relevances, "matches"] if self.with_matches else relevances
        return [*self.scorer_.dimensions, *map(self.scorer_.column_name, others)]

    def _columns(self, texts: Any, *, is_fitting: bool) -> list[list[str | None]]:
        """Take each column of texts, and record or check what columns there are."""
        if isinstance(texts, str | PathLike):
            raise InputError("Give a list, series or table of texts, not one text or a file.")
        cells = np.asarray(list(texts) if isinstance(texts, Iterator) else texts, object)
        if cells.ndim == 1:
            texts = cells = cells[:, None]
        if cells.ndim != 2:
            raise InputError(f"Give a list, series or table of texts, not {type(texts).__name__}.")
        validate_data(self, texts, reset=is_fitting, skip_check_array=True)
        return [text_cells(column) for column in cells.T]

    def _features(self, texts: list[str | None]) -> Floats:
        size = BATCH_BYTES[str(self.scorer_.options.mode)]
        tables = []
        other_languages: Counter[str] = Counter()
        for batch in cut_into_batches(frame_of({"text": texts}), "text", size):
            table, languages = self.scorer_.table_and_languages(batch["text"])
            tables.append(table)
            other_languages += languages
        report_other_languages(other_languages)
        scored = pl.concat(tables)
        features = np.column_stack([scored[name].to_numpy() for name in self._own_names()])
        return np.where(np.isnan(features), self.fill_value, features)
