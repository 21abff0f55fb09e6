"""A lexicon's creator and licence as triples, and back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import pyoxigraph as ox

from affectkg.rdf.batches import Batch
from affectkg.rdf.iris import Iris, segment
from affectkg.rdf.nodes import Node
from affectkg.rdf.triples import about, line, subject_of, terms_of
from affectkg.rdf.vocabulary import DCT, PROV, RDF, RDFS, text

_SCHEMES_OF_CREATORS = ("http://", "https://", "mailto:", "urn:")


@dataclass(frozen=True)
class Attribution:
    """Who made a lexicon, and under what terms. None is "not said", and empty text is "none"."""

    creator: str | None = None
    """A name, or an IRI such as an ORCID."""
    licence: str | None = None
    """An IRI."""

    def with_defaults(self, earlier: "Attribution") -> "Attribution":
        """Take from another what this one does not say."""
        return Attribution(
            creator=earlier.creator if self.creator is None else self.creator,
            licence=earlier.licence if self.licence is None else self.licence,
        )

    def creator_iri(self, name: str) -> str:
        """Give the creator's own IRI, or else that of its node in the lexicon of some name."""
        creator = self.creator or ""
        return creator if _is_address(creator) else f"{Iris(name).lexicon}/agent/{segment(creator)}"


NOT_SAID = Attribution()


def is_iri(typed: str) -> bool:
    """Tell whether some text is an absolute IRI."""
    try:
        ox.NamedNode(typed)
    except ValueError:
        return False
    return True


def read_attribution(lexicon: Node) -> Attribution:
    """Read what a lexicon's node says."""
    creator = lexicon.optional(DCT.creator)
    if creator and creator.startswith(f"{lexicon.iri}/") and is_iri(creator):
        creator = lexicon.at(creator).optional(RDFS.label)
    licences = filter(is_iri, lexicon.texts(DCT.license))  # another tool may have added text
    return Attribution(creator, next(licences, None))


def attribution_lines(name: str, attribution: Attribution, *, of: str = "") -> list[str]:
    """List the triples that name the creator and licence of a lexicon, or `of` a version's IRI."""
    subject = f"<{of or Iris(name).lexicon}>"
    lines = []
    if attribution.licence:
        lines.append(line(subject, DCT.license, f"<{attribution.licence}>"))
    if creator := attribution.creator:
        agent = f"<{attribution.creator_iri(name)}>"
        lines.append(line(subject, DCT.creator, agent))
        if not _is_address(creator):
            lines += about(agent, [(RDF.type, PROV.Agent), (RDFS.label, text(creator))])
    return lines


def attributed_run(
    name: str, batches: Iterator[Batch], attribution: Attribution
) -> Iterator[Batch]:
    """Add an attribution to the batches of a new run, the first of which has the lexicon's node."""
    first = next(batches)
    lines = attribution_lines(name, attribution)
    if attribution.creator:
        names_run = f"<{Iris(name).lexicon}> {PROV.wasGeneratedBy} "
        run = next(terms_of(one)[2] for one in first.lines if one.startswith(names_run))
        lines.append(line(run, PROV.wasAssociatedWith, f"<{attribution.creator_iri(name)}>"))
    yield replace(first, lines=first.lines + lines)
    yield from batches


def attributed_export(
    name: str, lines: list[str], *, given: Attribution, inherited: Attribution
) -> list[str]:
    """Settle the attribution of an export: what is given, else its own, else what is inherited.

    Its run was made elsewhere, so that keeps the creator that it has.
    """
    lexicon = Iris(name).lexicon
    stating = (f"<{lexicon}> {DCT.creator} ", f"<{lexicon}> {DCT.license} ")
    of_agent = f"<{lexicon}/agent/"
    own_lines = {one for one in lines if one.startswith((*stating, of_agent))}
    own = read_attribution(Node.from_lines(own_lines, lexicon))
    settled = given.with_defaults(own).with_defaults(inherited)
    if settled == own:
        return lines
    others = [one for one in lines if one not in own_lines]
    agents_of_run = _agents_of_run(others)
    kept = {one for one in own_lines if subject_of(one) in agents_of_run}
    return [*others, *kept.union(attribution_lines(name, settled))]


def _agents_of_run(lines: Iterable[str]) -> set[str]:
    return {terms_of(one)[2][1:-1] for one in lines if f"> {PROV.wasAssociatedWith} <" in one}


def _is_address(creator: str) -> bool:
    return creator.startswith(_SCHEMES_OF_CREATORS) and is_iri(creator)
