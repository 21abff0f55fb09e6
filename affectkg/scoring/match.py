"""The words of a scored text: those that counted, and those that name a topic."""

from dataclasses import dataclass, field

_LONGEST_TEXT_SHOWN = 50


@dataclass(frozen=True, repr=False)
class Match:
    """A word or phrase that counted."""

    start: int
    """Where it starts in the text, in characters."""
    end: int
    """Where it ends."""
    phrase: str
    """What was written."""
    source: str
    """`given` (a seed or an import), `lexicon`, `reasoned`, or `context` (no entry)."""
    entry: str | None
    """The term that it matched."""
    synset: str | None
    """The id of the sense that was picked."""
    sense: str | None
    """The IRI of the sense, if the lexicon stores the entry."""
    negated: bool
    """Whether a negator reaches it."""
    modifier: float
    """What intensifiers and downtoners multiply it by."""
    clause_weight: float
    """What its clause counts, as before or after a "but"."""
    quoted: bool
    """Whether it is in quotation marks."""
    base: dict[str, float]
    """The lexicon's scores for it, before its context acts on them."""
    amounts: dict[str, float]
    """What it adds to the text's scores."""
    relevance: dict[str, float] = field(default_factory=dict)
    """On each topical dimension, from 0 to 1: how far it is said of that topic."""
    in_context: dict[str, float] = field(default_factory=dict)
    """Its values as the encoder reads it in its sentence. Empty outside the contextual mode."""
    from_context: dict[str, float] = field(default_factory=dict)
    """The part of `amounts` that comes from those. The lexicon's own value gives the rest."""
    from_examples: dict[str, float] = field(default_factory=dict)
    """The part of `amounts` that the vote of the lexicon's examples added, if they voted."""
    negated_by: str | None = None
    """The words that negate it, such as "never"."""
    modified_by: str | None = None
    """The words that strengthen or soften it, such as "very"."""
    tied_to: dict[str, str] = field(default_factory=dict)
    """For each topic that it is said of, the word that names the topic."""

    @property
    def leading(self) -> tuple[str, float]:
        """The dimension that it adds most to, and how much."""
        name = max(self.amounts, key=lambda name: (abs(self.amounts[name]), abs(self.base[name])))
        return name, self.amounts[name]

    def __repr__(self) -> str:
        name, amount = self.leading
        negation = ", negated" if self.negated else ""
        return f"<Match {shortened(self.phrase)!r}: {name} {amount:+z.2f}{negation}>"


@dataclass(frozen=True)
class Mention:
    """A word or phrase that names a topic, as "waiter" names service."""

    start: int
    """Where it starts in the text, in characters."""
    end: int
    """Where it ends."""
    phrase: str
    """What was written."""
    relevance: dict[str, float]
    """On each topical dimension, from 0 to 1: how clearly it names that topic."""


def shortened(text: str) -> str:
    """Cut a text down to what a repr has room for."""
    if len(text) <= _LONGEST_TEXT_SHOWN:
        return text
    return text[: _LONGEST_TEXT_SHOWN - 1] + "\N{HORIZONTAL ELLIPSIS}"
