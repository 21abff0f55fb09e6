"""What a name's reviews make of the result of a run."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import fsum
from typing import TYPE_CHECKING

from affectkg._support.progress import note
from affectkg.core.lexicon import Entry, Lexicon
from affectkg.core.model import Model
from affectkg.core.provenance import ResourceRecord, Run
from affectkg.core.reviews import (
    Decision,
    applied,
    blocked_edges,
    by_term,
    in_force,
    lifted_rejections,
)
from affectkg.core.version import Version
from affectkg.errors import ResourceError
from affectkg.rdf import reader
from affectkg.rdf.iris import Iris
from affectkg.rdf.vocabulary import PROV
from affectkg.storage.snapshot import Snapshot

if TYPE_CHECKING:
    from affectkg.knowledge.given_entries import BlankEntries

_ROUNDING = 1e-4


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
        self._resources = resources

    @classmethod
    def of_lexicon(cls, lexicon: Lexicon) -> "Entries":
        """Take the entries that a run has just made."""
        entries = {entry.term: entry for entry in lexicon.entries}
        return cls(lexicon.model, entries.get, lambda: lexicon.run.resources)

    @classmethod
    def of_version(cls, snapshot: Snapshot, version: Version) -> "Entries":
        """Read a version's entries as they are asked for."""
        root = snapshot.root(version)
        return cls(
            snapshot.model(version),
            functools.partial(reader.exact_entry, root, Iris(version.name)),
            lambda: reader.read_resources(root.node(PROV.wasGeneratedBy)),
        )

    @functools.cached_property
    def blanks(self) -> "BlankEntries":
        """Entries for the words that the lexicon lacks. They need its wordnet to be loaded."""
        return blanks_for(self._resources())

    def decided(self, term: str, decisions: Sequence[Decision]) -> Entry | None:
        """Apply one term's decisions, adding the entry or senses that they need."""
        entry = self.find(term)
        entry = entry and _without_added_senses(entry)
        listed = {"", *(sense.concept.id for sense in entry.senses)} if entry else set()
        if lacking := {decision.synset for decision in decisions} - listed:
            blank = self.blanks.entry(term)
            more = tuple(sense for sense in blank.senses if sense.concept.id in lacking)
            entry = replace(entry, senses=entry.senses + more) if entry else blank
        if entry is None:
            return None
        fitted = [one for decision in decisions if (one := decision.fitted(self.model))]
        entry = applied(entry, fitted, [dimension.name for dimension in self.model.dimensions])
        return entry if entry.word_values else None


def with_decisions(lexicon: Lexicon, decisions: Sequence[Decision]) -> Lexicon:
    """Apply decisions to the result of a run."""
    source = Entries.of_lexicon(lexicon)
    entries = {entry.term: entry for entry in lexicon.entries}
    for term, own in by_term(decisions).items():
        if entry := source.decided(term, own):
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


def withdrawn_steering(run: Run, decisions: Sequence[Decision]) -> set[int]:
    """Give the numbers of the reviews that steered a run, and that the log no longer upholds."""
    lifted, blocked = lifted_rejections(decisions), blocked_edges(decisions)
    # A number alone would not do: a lexicon that is removed and made again starts from 1.
    terms = {decision.number: decision.term for decision in in_force(decisions)}
    seeds = {
        seed.review
        for seed in run.seeds
        if seed.review
        and (terms.get(seed.review) != seed.term or (seed.review, seed.dimension) in lifted)
    }
    return seeds | {number for number, edge in run.blocked.items() if blocked.get(number) != edge}


def repeated_without(
    model: Model, run: Run, decisions: Sequence[Decision], withdrawn: set[int]
) -> Lexicon:
    """Repeat an expansion as it would have been if some reviews had not steered it."""
    from affectkg.expansion.method import repeat, steered

    last = max([*(seed.review for seed in run.seeds), *run.blocked])
    left_out = withdrawn | {number for number, _ in lifted_rejections(decisions)}
    steering = [d for d in in_force(decisions) if d.number <= last and d.number not in left_out]
    numbers = ", ".join(map(str, sorted(withdrawn)))
    note(f"Expanding again without review {numbers}, which steered the last expansion")
    try:
        return repeat(model, steered(model, run, steering))
    except ResourceError as error:
        raise ResourceError(
            f"Review {numbers} steered the expansion, which must be repeated without it. {error}"
        ) from error


def _without_added_senses(entry: Entry) -> Entry:
    """Take out the senses that reviews have added to an entry whose own had all of the weight."""
    if fsum(sense.weight for sense in entry.senses) <= 1 + _ROUNDING:
        return entry
    own = tuple(
        sense
        for sense in entry.senses
        if any(value.before or not value.review for value in sense.values.values())
    )
    is_whole = abs(fsum(sense.weight for sense in own) - 1) <= _ROUNDING
    return replace(entry, senses=own) if is_whole else entry


def blanks_for(used: Sequence[ResourceRecord]) -> "BlankEntries":
    """Load the wordnet that a run used, if it used any."""
    from affectkg.knowledge.given_entries import BlankEntries
    from affectkg.sources.wordnet.other_wordnets import recorded_wordnet

    return BlankEntries(next((recorded_wordnet(r) for r in used if r.name == "wordnet"), None))
