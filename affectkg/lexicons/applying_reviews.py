"""What a name's reviews make of the entries of a run, or of a stored version."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import fsum
from typing import TYPE_CHECKING

from affectkg.core.lexicon import Entry, Lexicon
from affectkg.core.model import Model
from affectkg.core.provenance import ResourceRecord, Run
from affectkg.core.reviewed_entries import apply_decisions
from affectkg.core.reviews import Decision, by_term, in_force
from affectkg.lexicons.stored import StoredLexicon

if TYPE_CHECKING:
    from affectkg.knowledge.given_entries import BlankEntries
    from affectkg.sources.wordnet.tables import WordNet

_WEIGHT_ROUNDING = 1e-4


class Entries:
    """The entries of a lexicon by term, as they are and as some decisions would have them."""

    def __init__(
        self,
        model: Model,
        find: Callable[[str], Entry | None],
        resources: Callable[[], Sequence[ResourceRecord]],
    ) -> None:
        self.model = model
        self.find = functools.cache(find)
        """Gives the entry for exactly one term, if there is one."""
        self._resources = resources

    @classmethod
    def of_lexicon(cls, lexicon: Lexicon) -> "Entries":
        """Take the entries that a run has just made."""
        entries = {entry.term: entry for entry in lexicon.entries}
        return cls(lexicon.model, entries.get, lambda: lexicon.run.resources)

    @classmethod
    def of_stored(cls, lexicon: StoredLexicon) -> "Entries":
        """Read a stored version's entries as they are asked for."""
        return cls(lexicon.model, lexicon.entry, lambda: lexicon.resources)

    @functools.cached_property
    def blanks(self) -> "BlankEntries":
        """Entries for the words that the lexicon lacks. They need its wordnet to be loaded."""
        from affectkg.knowledge.given_entries import BlankEntries  # defers polars

        return BlankEntries(wordnet_among(self._resources()))

    def decided(self, term: str, decisions: Sequence[Decision]) -> Entry | None:
        """Apply one term's decisions, adding the entry or senses that they need."""
        entry = self._entry_for(term, decisions)
        if entry is None:
            return None
        fitted = [part for decision in decisions if (part := decision.fitted(self.model))]
        dimensions = [dimension.name for dimension in self.model.dimensions]
        entry = apply_decisions(entry, fitted, dimensions)
        return entry if entry.word_values else None

    def _entry_for(self, term: str, decisions: Sequence[Decision]) -> Entry | None:
        """Give a term's entry with the senses that its run listed and those that are decided on."""
        entry = self.find(term)
        if entry is None:
            return self.blanks.entry(term) if decisions else None
        entry = _without_added_senses(entry)
        decided = {decision.synset for decision in decisions if decision.synset}
        lacking = decided - {sense.concept.id for sense in entry.senses}
        if not lacking:
            return entry
        added = [sense for sense in self.blanks.entry(term).senses if sense.concept.id in lacking]
        return replace(entry, senses=(*entry.senses, *added))


def with_decisions(lexicon: Lexicon, decisions: Sequence[Decision]) -> Lexicon:
    """Apply decisions to the result of a run."""
    unreviewed = Entries.of_lexicon(lexicon)
    entries = {entry.term: entry for entry in lexicon.entries}
    for term, own in by_term(decisions).items():
        if entry := unreviewed.decided(term, own):
            entries[term] = entry
    return replace(lexicon, entries=tuple(entries.values()), decisions=tuple(decisions))


def without_effect(
    entries: Entries, run: Run, decisions: Sequence[Decision]
) -> Iterator[tuple[Decision, str]]:
    """Find the decisions in force that cannot apply to a lexicon, or not wholly, and say why."""
    for decision in in_force(decisions):
        if decision.other:
            if not run.seeds:
                yield decision, "only an expansion has edges to block"
        elif unfit := decision.unfit_scores(entries.model):
            scores = ", ".join(f"{name} {score:+g}" for name, score in unfit.items())
            yield decision, f"the lexicon has no dimension for {scores}"
        elif decision.synset:
            entry = entries.decided(decision.term, [decision])
            if not entry or decision.synset not in (sense.concept.id for sense in entry.senses):
                yield decision, f"the lexicon has no sense {decision.synset} for it"


def wordnet_among(used: Sequence[ResourceRecord]) -> "WordNet | None":
    """Load the wordnet that a run used, if it used any."""
    from affectkg.sources.wordnet.other_wordnets import recorded_wordnet  # defers polars

    return next((recorded_wordnet(record) for record in used if record.name == "wordnet"), None)


def _without_added_senses(entry: Entry) -> Entry:
    """Take out the senses that earlier reviews have added.

    They show by their weight: the run's own senses add up to 1, and these come on top.
    """
    if fsum(sense.weight for sense in entry.senses) <= 1 + _WEIGHT_ROUNDING:
        return entry
    rated_by_run = tuple(
        sense
        for sense in entry.senses
        if any(value.before or not value.review for value in sense.values.values())
    )
    is_whole = abs(fsum(sense.weight for sense in rated_by_run) - 1) <= _WEIGHT_ROUNDING
    return replace(entry, senses=rated_by_run) if is_whole else entry
