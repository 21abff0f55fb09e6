"""The triples that link a concept to other datasets."""

from affectkg.core.provenance import Concept
from affectkg.rdf import iris
from affectkg.rdf.triples import Property
from affectkg.rdf.vocabulary import SKOS, WN


def concept_links(concept: Concept) -> list[Property]:
    """Link a concept to its wordnet, the interlingual index and Wikidata."""
    links = []
    if concept.link:
        links.append((SKOS.exactMatch, concept.link))
    if concept.ili:
        links.append((WN.ili, iris.ILI + concept.ili))
    spellings = [iris.cili_spelling(target) for _, target in links]
    links += [(SKOS.exactMatch, spelling) for spelling in spellings if spelling]
    links += [(SKOS.closeMatch, iris.WIKIDATA + item) for item in concept.items]
    links += [(SKOS.relatedMatch, iris.WIKIDATA + item) for item in concept.related_items]
    return [(predicate, f"<{target}>") for predicate, target in links]
