"""Finding the entry that a term is a form of."""

import pyoxigraph as ox

from affectkg.graph import iris
from affectkg.graph.nodes import Node
from affectkg.graph.reader import exact_entry, read_entry
from affectkg.graph.vocabulary import LIME, ONTOLEX
from affectkg.lexicon import Entry
from affectkg.terms import base_forms, lemma_in, spellings


def find_entry(lexicon: Node, names: iris.Iris, term: str) -> Entry | None:
    """Read the entry for a normalised term, or for the word that it is a form of."""
    language = lexicon.text(LIME.language)
    for spelling in spellings(term):
        if entry := exact_entry(lexicon, names, spelling):
            return entry
    for form in lexicon.subjects(ONTOLEX.writtenRep, ox.Literal(term, language=language)):
        return read_entry(form.subjects(ONTOLEX.otherForm)[0])
    bases = (
        base_forms(term) if language == "en" else [(lemma_in(language, term), p) for p in "nvar"]
    )
    for base, pos in bases:
        entry = exact_entry(lexicon, names, base)
        if entry and any(sense.concept.pos in (pos, None) for sense in entry.senses):
            return entry
    stems = (lexicon.at(names.entry(f"{term[:end]}*")) for end in range(min(len(term), 50), 0, -1))
    return next(map(read_entry, filter(None, stems)), None)
