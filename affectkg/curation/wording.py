"""Reviews and meanings in a reader's words, with definitions in the place of synset numbers."""

import functools
from contextlib import suppress
from dataclasses import replace

from affectkg._support.spelling import signed
from affectkg.core.provenance import Concept
from affectkg.core.reviews import Decision, Verdict
from affectkg.core.terms import synset_key
from affectkg.errors import ResourceError
from affectkg.lexicons.applying_reviews import wordnet_among
from affectkg.lexicons.stored import StoredLexicon

_MOST_WORDS_OF_CONCEPT = 3
_UNKNOWN_MEANING = "that this version lacks"


class Wording:
    """Words the reviews of one version. Keep one for many, since it reads each meaning once."""

    def __init__(self, lexicon: StoredLexicon) -> None:
        self._lexicon = lexicon
        self.concept = functools.cache(self._find_concept)

    def deed(self, decision: Decision) -> str:
        """Say what a review did, such as `Set to +0.50`, without its word, time or author."""
        if decision.verdict is Verdict.UNDO:
            return f"Undid review {decision.undoes}"
        if decision.verdict is Verdict.BLOCK:
            ends = f"{self.words(decision.synset)} and {self.words(decision.other)}"
            return f"Blocked the link between {ends}"
        sense = f" in the sense {self.definition(decision.synset)}" if decision.synset else ""
        return self._verdict(decision) + sense

    def sentence(self, decision: Decision) -> str:
        """Give `str(decision)`, which has its number, day, author and reason too."""
        if decision.other:
            start, end = self.words(decision.synset), self.words(decision.other)
            return str(replace(decision, synset=start, other=end))
        if decision.synset:
            return str(replace(decision, synset=self.definition(decision.synset)))
        return str(decision)

    def definition(self, concept_id: str) -> str:
        """Quote a meaning's definition."""
        concept = self.concept(concept_id)
        return f'"{concept.definition or concept.label}"' if concept else _UNKNOWN_MEANING

    def words(self, concept_id: str) -> str:
        """Quote the first words that have a meaning."""
        concept = self.concept(concept_id)
        if concept is None:
            return f"a word {_UNKNOWN_MEANING}"
        return f'"{", ".join(concept.label.split(", ")[:_MOST_WORDS_OF_CONCEPT])}"'

    def _verdict(self, decision: Decision) -> str:
        scores = decision.scores
        has_one_dimension = len(self._lexicon.version.dimensions) == 1
        if decision.verdict is Verdict.SET:
            values = (
                signed(score) if has_one_dimension else f"{signed(score)} on {name}"
                for name, score in scores.items()
            )
            return f"Set to {', '.join(values)}"
        verb = "Accepted" if decision.verdict is Verdict.ACCEPT else "Rejected"
        return verb if has_one_dimension or not scores else f"{verb} on {', '.join(scores)}"

    def _find_concept(self, concept_id: str) -> Concept | None:
        """Ask the wordnet for one that is not stored, such as the far end of a blocked edge."""
        if stored := self._lexicon.concept(concept_id):
            return stored
        with suppress(ResourceError):
            wordnet = wordnet_among(self._lexicon.resources)
            row = wordnet.synset_rows.get(synset_key(concept_id) or concept_id) if wordnet else None
            if wordnet and row is not None:
                synsets = wordnet.synsets
                return Concept(concept_id, synsets["label"][row], synsets["definition"][row])
        return None
