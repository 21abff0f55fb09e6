"""What a word's page shows around the picture of its explanation."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from affectkg.core.explanation import Basis, Explanation
from affectkg.core.lexicon import Origin, Sense
from affectkg.core.model import Seed
from affectkg.core.parts import SOURCE_NAMES
from affectkg.core.pictures.word_picture import WordPicture
from affectkg.core.provenance import Concept, Edge
from affectkg.core.reviews import Decision, in_force
from affectkg.curation.wording import Wording
from affectkg.lexicons.stored import StoredLexicon
from affectkg.publishing.site import Site
from affectkg.rdf import iris

_MOST_IN_GROUP_OF_STATIC_PAGE = 4  # a site has a page for every word, so they are kept small


class SenseCard(NamedTuple):
    """A sense as the page has it."""

    anchor: str
    fragments: list[str]
    """Those of the IRIs of the sense and its values. Links to them land on its card."""
    concept: Concept
    picture: Markup
    links: list[tuple[str, str]]
    """The label and the address of each outside dataset's page on it."""


class ShownEdge(NamedTuple):
    """An edge that carried some of the word's value."""

    edge: Edge
    reading: str
    source: str
    block: Decision | None


class WordPage:
    """An explanation, with the links of one site."""

    def __init__(
        self,
        site: Site,
        lexicon: StoredLexicon,
        explanation: Explanation,
        *,
        fragments: Sequence[str] = (),
    ) -> None:
        self._fragments = fragments
        self.explanation = explanation
        self.term = explanation.entry.term
        self.is_stored = explanation.basis is Basis.STORED
        self._site = site
        self._lexicon = lexicon
        self._picture = WordPicture(
            explanation,
            sense_address=lambda concept: f"#{_anchor(concept)}",
            seed_address=self._seed_address,
            most_in_group=_MOST_IN_GROUP_OF_STATIC_PAGE if site.is_static else None,
        )

    @property
    def values(self) -> list[Markup]:
        """The picture of each of the word's values."""
        return [Markup(self._picture.word_value(*pair)) for pair in self._picture.values]

    @functools.cached_property
    def senses(self) -> list[SenseCard]:
        """Its senses, those that count most first. Those of a synset share one anchor."""
        cards: list[SenseCard] = []
        for term, sense in self._picture.senses:
            anchor = "" if term and cards else _anchor(sense.concept)
            picture = Markup(self._picture.sense(term, sense))
            stem = iris.segment(sense.concept.id)
            fragments = [one for one in self._fragments if one.partition("/")[0] == stem]
            links = list(self._links_of(sense))
            cards.append(SenseCard(anchor, fragments, sense.concept, picture, links))
        return cards

    @property
    def own_fragments(self) -> list[str]:
        """The fragments of its IRI that belong to no sense's card."""
        on_cards = {fragment for card in self.senses for fragment in card.fragments}
        return [fragment for fragment in self._fragments if fragment not in on_cards]

    @property
    def has_shares(self) -> bool:
        """Whether some sense's value was worked out from shares, which the page then charts."""
        values = (value for one in self.explanation.entry.senses for value in one.values.values())
        return any((value.before or value).origin is Origin.EXPANDED for value in values)

    @property
    def conceptnet(self) -> str | None:
        """The address of the word in ConceptNet."""
        name = self.explanation.entry.conceptnet
        return iris.CONCEPTNET + quote(name) if name else None

    @property
    def main_dimension(self) -> str:
        """The one that a decision is most likely meant for: where its value is or was strongest."""
        strengths = {
            name: max(abs(value.score), abs((value.before or value).score))
            for name, value in self.explanation.entry.word_values.items()
        }
        return max(strengths, key=strengths.__getitem__) if any(strengths.values()) else ""

    @property
    def unstored_dimensions(self) -> list[str]:
        """The dimensions on which the word has no stored value, but one could be worked out."""
        values = self.explanation.entry.word_values
        names = [one.name for one in self.explanation.model.dimensions if one.name not in values]
        return names if names and self._lexicon.is_computed else []

    @property
    def edges(self) -> list[ShownEdge]:
        """The edges on its routes, each once."""
        return [
            ShownEdge(edge, reading, SOURCE_NAMES[edge.resource], self.explanation.block_of(edge))
            for edge, reading in self.explanation.edges.items()
        ]

    @property
    def reviews(self) -> list[tuple[Decision, str]]:
        """The reviews of the word that are in force, newest first, each in words."""
        own = (one for one in in_force(self._lexicon.decisions) if one.term == self.term)
        wording = Wording(self._lexicon)
        return [(decision, wording.deed(decision)) for decision in own][::-1]

    def _seed_address(self, seed: Seed) -> str:
        if self._site.is_static:  # where a seed may have no entry
            return self._site.href(iris.Iris(self._lexicon.name).seed(seed)) or ""
        reference = str(self._site.earlier or self._lexicon.name)
        return self._site.word(reference, seed.label)

    def _links_of(self, sense: Sense) -> Iterator[tuple[str, str]]:
        concept = sense.concept
        if self.is_stored and concept.is_synset:
            address = self._site.href(iris.Iris(self._lexicon.name).concept(concept))
            yield "This meaning's record", address or ""
        if concept.link and self._site.href(concept.link):
            yield "WordNet", concept.link
        if concept.ili:
            yield "Interlingual index", iris.ILI + concept.ili
        for item in concept.items:
            yield f"Wikidata {item}", iris.WIKIDATA + item
        for item in concept.related_items:
            yield f"Related: Wikidata {item}", iris.WIKIDATA + item


def _anchor(concept: Concept) -> str:
    return f"sense-{iris.segment(concept.id)}"
