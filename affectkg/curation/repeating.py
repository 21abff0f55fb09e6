"""Repeating an expansion, which few reviews need. The others do not wait for its libraries."""

from collections.abc import Sequence

from affectkg.core.lexicon import Lexicon
from affectkg.core.model import Model
from affectkg.core.provenance import Run
from affectkg.core.reviews import Decision


def repeat_expansion(model: Model, run: Run, steering: Sequence[Decision]) -> Lexicon:
    """Repeat a run, steered by some decisions in place of those that it had."""
    from affectkg.expansion.expanding import repeat_steered  # defers numpy, scipy and polars

    return repeat_steered(model, run, steering)
