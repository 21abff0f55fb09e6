"""What measuring a lexicon gives."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from affectkg._support.fragments import render_fragment, with_style
from affectkg.core.table import Table
from affectkg.evaluation import plain_words

_TEMPLATE = Path(__file__).parent / "templates" / "evaluation.html"
STYLE_SHEET = _TEMPLATE.with_suffix(".css")
_MISTAKES_SHOWN = 10


@dataclass(frozen=True, repr=False)
class Evaluation:
    """Each table has `columns`, `rows` and `to_frame()`. A notebook shows them in plain words."""

    figures: Table
    """What `evaluate` gives."""
    confusion: Table | None = None
    """For texts: a row for each label, which counts its texts by the class that they were given."""
    mistakes: Table | None = None
    """All texts in a wrong class, or the terms that are far from their gold rank; worst first."""
    summary: str = ""
    """For texts: the main figures in a sentence, with how they were measured."""

    @property
    def kind(self) -> str:
        """What was measured: `texts`, `terms`, `seeds`, or the `labels` of a propagation."""
        counts = {"terms", "seeds", "labels"}.intersection(self.figures.columns)
        return counts.pop() if counts else "texts"

    @property
    def headline(self) -> str:
        """The main figures in a few words, for any kind."""
        return plain_words.headline(self.kind, self.figures)

    def to_html(self, *, link: Callable[[str, str], str] | None = None) -> str:
        """Show the figures in plain words, as a piece of HTML with no script.

        Args:
            link: Gives the address of the mistakes with some label and class. The page that has
                those lists the mistakes and loads the style sheet itself.
        """
        html = render_fragment(
            _TEMPLATE,
            evaluation=self,
            words=plain_words,
            link=link,
            mistakes_shown=0 if link else _MISTAKES_SHOWN,
        )
        return html if link else with_style(html, STYLE_SHEET)

    def __repr__(self) -> str:
        return f"<Evaluation: {self.headline}>"

    def _repr_html_(self) -> str:
        return self.to_html()
