"""What a scorer gives for one text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from affectkg._support.fragments import render_fragment, with_style
from affectkg.core.model import Dimension
from affectkg.scoring import picture
from affectkg.scoring.match import Match, Mention, shortened

__all__ = ["Match", "Mention", "Score"]

_MOST_VALUES_SHOWN = 3


@dataclass(frozen=True, repr=False)
class Score:
    """One text's scores. The amounts of `matches` add up to them. A notebook draws how."""

    text: str
    """The text as it was given."""
    values: Mapping[str, float | None]
    """All None if the text is in another language."""
    matches: list[Match]
    """The words and phrases that counted, in their order."""
    dominant: str | None
    """The strongest pole, or None within the neutral band."""
    level: str | None = None
    """For the Hourglass and Plutchik: the dominant emotion's level."""
    compound: str | None = None
    """For those two: the compound of the two strongest emotions, if it has a name."""
    polarity: float | None = None
    """For those two: the mean of the scores, with unpleasant emotions negative."""
    other_language: str | None = None
    """The likely language of a text that was given as English and is not."""
    relevance: Mapping[str, float | None] = field(default_factory=dict)
    """On each topical dimension, from 0 to 1: how far the text is about that topic."""
    mentions: list[Mention] = field(default_factory=list)
    """The words that name topics. The clearest one for each gives the text's relevance."""
    lexicon: str = field(default="", compare=False)
    """The version that scored it, as `name@number`."""
    mode: str = field(default="", compare=False)
    """The mode that it was scored in."""
    neutral_band: float = field(default=0.0, compare=False)
    """How far from zero the strongest score must be to be named in `dominant`."""
    poles: Mapping[str, list[str]] = field(default_factory=dict, compare=False)
    """Each dimension's positive pole, and then its negative one if it has one."""

    def __repr__(self) -> str:
        text = repr(shortened(self.text))
        if self.other_language:
            return f"<Score {text}: not scored, likely in {self.other_language!r}>"
        strongest = sorted(self.values.items(), key=lambda item: -abs(item[1] or 0))
        values = [f"{name} {value or 0:+z.2f}" for name, value in strongest[:_MOST_VALUES_SHOWN]]
        if len(strongest) > len(values):
            values.append(f"{len(strongest) - len(values)} more")
        matches = "1 match" if len(self.matches) == 1 else f"{len(self.matches):,} matches"
        return f"<Score {text}: {', '.join(values)} ({self.dominant or 'neutral'}, {matches})>"

    def to_html(self, *, link: Callable[[str], str] | None = None) -> str:
        """Draw how the matches add up to each score, as a piece of HTML with no script.

        Args:
            link: Gives the address of a word's page. With it, the marks are links, and the page
                that shows the picture must load the style sheet itself.
        """
        from affectkg.scoring.picture.layout import lay_out

        values = {
            self._dimension(name): value for name, value in self.values.items() if value is not None
        }
        layout = lay_out(self.text, values, self.matches, self.mentions)
        html = render_fragment(picture.TEMPLATE, score=self, layout=layout, link=link)
        return html if link else with_style(html, picture.STYLE_SHEET)

    def _repr_html_(self) -> str:
        return self.to_html()

    def _dimension(self, name: str) -> Dimension:
        positive, *negative = self.poles.get(name, ["high", "low"])
        return Dimension(
            name, positive, negative[0] if negative else None, is_topical=name in self.relevance
        )
