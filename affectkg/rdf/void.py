"""A lexicon as a dataset, in VoID and DCAT."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from affectkg.core.provenance import WORDNET, ResourceRecord
from affectkg.core.version import Version
from affectkg.rdf import iris
from affectkg.rdf.syntaxes import SYNTAXES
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
)

LINKSETS = {
    "WordNet": (SKOS.exactMatch, WORDNET),
    "ILI": (WN.ili, iris.ILI),
    "ConceptNet": (RDFS.seeAlso, iris.CONCEPTNET),
    "Wikidata": (SKOS.closeMatch, iris.WIKIDATA),
}
DUMPS = {"dump.ttl.gz": "turtle", "dump.nt.gz": "ntriples"}
_ONLY_MEASURED = ("encoder", "vectors", "frequencies", "corpus")
_MEDIA_TYPES = "https://www.iana.org/assignments/media-types/"


@dataclass(frozen=True)
class DatasetFacts:
    """What describes a version, beyond its catalog entry."""

    links: Mapping[str, int]
    resources: Sequence[ResourceRecord]
    example: str | None

    @property
    def licences(self) -> list[str]:
        """The licences of the sources whose content the lexicon holds."""
        return content_licences(self.resources)

    @property
    def share_alike(self) -> bool:
        """Whether a source requires that what is made from it has the same licence."""
        return any("-sa/" in licence for licence in self.licences)


def content_licences(resources: Sequence[ResourceRecord]) -> list[str]:
    """List the licences of the resources whose content a lexicon holds."""
    return sorted({one.licence for one in resources if one.name not in _ONLY_MEASURED})


def dataset_lines(
    version: Version,
    versions: Sequence[Version],
    facts: DatasetFacts,
    *,
    triples: int,
    endpoint: str | None,
) -> list[str]:
    """Describe a lexicon by one version, whose dumps hold `triples`, and list all on offer."""
    names = iris.Iris(version.name)
    lexicon = f"<{names.lexicon}>"
    said = [
        (lexicon, RDF.type, VOID.Dataset),
        (lexicon, RDF.type, DCAT.Dataset),
        (lexicon, DCT.title, text(version.name)),
        (lexicon, VOID.uriSpace, text(f"{names.lexicon}/")),
        (lexicon, VOID.triples, number(triples, XSD.integer)),
        (lexicon, VOID.entities, number(version.entries, XSD.integer)),
        (lexicon, DCAT.hasCurrentVersion, f"<{names.graph(versions[-1].number)}>"),
        *((lexicon, VOID.vocabulary, f"<{v.iri}>") for v in (AKG, MARL, ONTOLEX, ONYX, PROV)),
        *((lexicon, VOID.dataDump, f"<{names.graph(version.number)}/{dump}>") for dump in DUMPS),
        *((lexicon, DCT.license, f"<{licence}>") for licence in facts.licences),
        *((lexicon, DCT.source, f"<{names.resource(r.name)}>") for r in facts.resources),
    ]
    if facts.share_alike:
        said.append(
            (lexicon, DCT.rights, text("A source is share-alike, and so is this lexicon.", "en"))
        )
    if facts.example:
        said.append((lexicon, VOID.exampleResource, f"<{names.entry(facts.example)}>"))
    if endpoint:
        said.append((lexicon, VOID.sparqlEndpoint, f"<{endpoint}>"))
    for name, count in facts.links.items():
        links, target = f"<{names.lexicon}#links/{name}>", f"<{names.lexicon}#target/{name}>"
        said += [
            (lexicon, VOID.subset, links),
            (links, RDF.type, VOID.Linkset),
            (links, VOID.linkPredicate, LINKSETS[name][0]),
            (links, VOID.subjectsTarget, lexicon),
            (links, VOID.objectsTarget, target),
            (links, VOID.triples, number(count, XSD.integer)),
            (target, RDF.type, VOID.Dataset),
            (target, DCT.title, text(name)),
            (target, VOID.uriSpace, text(LINKSETS[name][1])),
        ]
    said += [(lexicon, DCAT.hasVersion, f"<{names.graph(one.number)}>") for one in versions]
    return [f"{s} {p} {o} .\n" for s, p, o in said] + version_lines(version, versions)


def version_lines(version: Version, versions: Sequence[Version]) -> list[str]:
    """Describe one version, with its dumps."""
    return [f"{s} {p} {o} .\n" for s, p, o in _version(version, versions)]


def _version(version: Version, versions: Sequence[Version]) -> Iterator[tuple[str, str, str]]:
    names = iris.Iris(version.name)
    iri = names.graph(version.number)
    node = f"<{iri}>"
    yield node, RDF.type, DCAT.Dataset
    yield node, DCT.title, text(str(version))
    yield node, DCT.isVersionOf, f"<{names.lexicon}>"
    yield node, DCAT.version, text(str(version.number))
    yield node, DCT.issued, f'"{version.created}"^^{XSD.dateTime}'
    yield node, DCT.identifier, text(f"sha256:{version.content_hash}")
    if earlier := [one.number for one in versions if one.number < version.number]:
        yield node, DCAT.previousVersion, f"<{names.graph(earlier[-1])}>"
    for dump, syntax in DUMPS.items():
        distribution = f"<{iri}#{syntax}>"
        yield node, DCAT.distribution, distribution
        yield distribution, RDF.type, DCAT.Distribution
        yield distribution, DCAT.downloadURL, f"<{iri}/{dump}>"
        yield distribution, DCAT.mediaType, f"<{_MEDIA_TYPES}{SYNTAXES[syntax].media_type}>"
        yield distribution, DCAT.compressFormat, f"<{_MEDIA_TYPES}application/gzip>"
