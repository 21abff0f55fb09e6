"""A lexicon as a dataset, in VoID and DCAT."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from affectkg.core.provenance import WORDNET, ResourceRecord
from affectkg.core.version import Version
from affectkg.rdf import iris
from affectkg.rdf.attribution import Attribution, attribution_lines
from affectkg.rdf.syntaxes import SYNTAXES
from affectkg.rdf.triples import about, line
from affectkg.rdf.vocabulary import (
    AKG,
    DCAT,
    DCT,
    MARL,
    ONTOLEX,
    ONYX,
    PROV,
    RDF,
    RDFS,
    SKOS,
    VOID,
    WN,
    XSD,
    number,
    text,
    typed,
)

LINKSETS = {
    "WordNet": (SKOS.exactMatch, WORDNET),
    "ILI": (WN.ili, iris.ILI),
    "ConceptNet": (RDFS.seeAlso, iris.CONCEPTNET),
    "Wikidata": (SKOS.closeMatch, iris.WIKIDATA),
    "Wikidata-related": (SKOS.relatedMatch, iris.WIKIDATA),
}
"""For each outside dataset, the predicate that links to it and its namespace."""
DUMPS = {"dump.ttl.gz": "turtle", "dump.nt.gz": "ntriples"}
"""The files that each version is offered as, with their syntax."""

# None of the content of these resources is copied.
_ONLY_MEASURED = ("encoder", "vectors", "frequencies", "sense ratings", "corpus")
_VOCABULARIES = AKG, MARL, ONTOLEX, ONYX, PROV
_SHARE_ALIKE = "A source is share-alike, and so is this lexicon."
_MEDIA_TYPES = "https://www.iana.org/assignments/media-types/"


@dataclass(frozen=True)
class DatasetFacts:
    """What describes a version, beyond its catalog entry."""

    links: Mapping[str, int]
    """How many links it has to each of `LINKSETS`."""
    resources: Sequence[ResourceRecord]
    example: str | None
    """The term of a typical entry."""
    attribution: Attribution

    @property
    def licences(self) -> list[str]:
        """Its own licence and those that its sources pass on, or else all of its sources'."""
        if own := self.attribution.licence:
            return sorted({own, *(one.licence for one in share_alike_sources(self.resources))})
        return content_licences(self.resources)

    @property
    def share_alike(self) -> bool:
        """Whether a source requires that what is made from it has the same licence."""
        return bool(share_alike_sources(self.resources))


def content_licences(resources: Sequence[ResourceRecord]) -> list[str]:
    """List the licences of the resources whose content a lexicon holds."""
    return sorted({one.licence for one in resources if one.name not in _ONLY_MEASURED})


def share_alike_sources(resources: Sequence[ResourceRecord]) -> list[ResourceRecord]:
    """List the resources that require a lexicon to have their licence."""
    return [one for one in resources if one.name not in _ONLY_MEASURED and "-sa/" in one.licence]


def dataset_lines(
    version: Version,
    versions: Sequence[Version],
    facts: DatasetFacts,
    *,
    endpoint: str | None,
) -> list[str]:
    """Describe a lexicon by one version, as its dumps have it, and list all on offer."""
    names = iris.Iris(version.name)
    graph = names.graph(version.number)
    properties = [
        (RDF.type, VOID.Dataset),
        (RDF.type, DCAT.Dataset),
        (DCT.title, text(version.name)),
        (VOID.uriSpace, text(f"{names.lexicon}/")),
        (VOID.triples, number(version.triples, XSD.integer)),
        (VOID.entities, number(version.entries, XSD.integer)),
        (DCAT.hasCurrentVersion, f"<{names.graph(versions[-1].number)}>"),
        *((VOID.vocabulary, f"<{vocabulary.iri}>") for vocabulary in _VOCABULARIES),
        *((VOID.dataDump, f"<{graph}/{dump}>") for dump in DUMPS),
        *((DCT.license, f"<{licence}>") for licence in facts.licences),
        *((DCT.source, f"<{names.resource(resource.name)}>") for resource in facts.resources),
    ]
    if facts.share_alike:
        properties.append((DCT.rights, text(_SHARE_ALIKE, "en")))
    if facts.example:
        properties.append((VOID.exampleResource, f"<{names.entry(facts.example)}>"))
    if endpoint:
        properties.append((VOID.sparqlEndpoint, f"<{endpoint}>"))
    lexicon = f"<{names.lexicon}>"
    lines = about(lexicon, properties)
    for target, count in facts.links.items():
        lines += _linkset_lines(names, target, count)
    lines += about(lexicon, [(DCAT.hasVersion, f"<{names.graph(one.number)}>") for one in versions])
    lines += version_lines(version, versions, facts.attribution)
    return list(dict.fromkeys(lines + attribution_lines(version.name, facts.attribution)))


def _linkset_lines(names: iris.Iris, target: str, count: int) -> list[str]:
    predicate, namespace = LINKSETS[target]
    lexicon = f"<{names.lexicon}>"
    linkset = f"<{names.lexicon}#links/{target}>"
    dataset = f"<{names.lexicon}#target/{target}>"
    of_linkset = [
        (RDF.type, VOID.Linkset),
        (VOID.linkPredicate, predicate),
        (VOID.subjectsTarget, lexicon),
        (VOID.objectsTarget, dataset),
        (VOID.triples, number(count, XSD.integer)),
    ]
    of_dataset = [
        (RDF.type, VOID.Dataset),
        (DCT.title, text(target)),
        (VOID.uriSpace, text(namespace)),
    ]
    return [
        line(lexicon, VOID.subset, linkset),
        *about(linkset, of_linkset),
        *about(dataset, of_dataset),
    ]


def version_lines(
    version: Version, versions: Sequence[Version], attribution: Attribution
) -> list[str]:
    """Describe one of a lexicon's versions, with its dumps."""
    names = iris.Iris(version.name)
    graph = names.graph(version.number)
    properties = [
        (RDF.type, DCAT.Dataset),
        (DCT.title, text(str(version))),
        (DCT.isVersionOf, f"<{names.lexicon}>"),
        (DCAT.version, text(str(version.number))),
        (DCT.issued, typed(version.created, XSD.dateTime)),
        (DCT.identifier, text(f"sha256:{version.content_hash}")),
    ]
    if earlier := [one.number for one in versions if one.number < version.number]:
        properties.append((DCAT.previousVersion, f"<{names.graph(earlier[-1])}>"))
    lines = about(f"<{graph}>", properties)
    lines += attribution_lines(version.name, attribution, of=graph)
    for dump, syntax in DUMPS.items():
        distribution = f"<{graph}#{syntax}>"
        of_distribution = [
            (RDF.type, DCAT.Distribution),
            (DCAT.downloadURL, f"<{graph}/{dump}>"),
            (DCAT.mediaType, f"<{_MEDIA_TYPES}{SYNTAXES[syntax].media_type}>"),
            (DCAT.compressFormat, f"<{_MEDIA_TYPES}application/gzip>"),
        ]
        lines.append(line(f"<{graph}>", DCAT.distribution, distribution))
        lines += about(distribution, of_distribution)
    return lines
