"""Finding out how a typed term is rated, and explaining it in that way."""

import difflib
from dataclasses import replace

from affectkg.core.explanation import Basis, Explanation
from affectkg.core.terms import Key, normalise, synset_id, synset_key
from affectkg.errors import InputError, ResourceError
from affectkg.explaining.stored import explain_stored
from affectkg.explaining.unstored import completed, explain_unstored
from affectkg.lexicons.stored import StoredLexicon
from affectkg.rating.estimates import look_up, plain_word

_LEAST_SIMILARITY = 0.85  # of a term that is suggested for a misspelt one


def explain_term(lexicon: StoredLexicon, typed: str, *, unstored: bool | None) -> Explanation:
    """Explain a term or a synset's id. `unstored` is as in `Store.explain`."""
    asked = normalise(typed, lexicon.language)
    if not asked:
        raise InputError("Give a word, a phrase or a synset's id to explain.")
    explanation = explain_stored(lexicon, typed, private=True)
    if explanation is None and unstored is not False:
        try:
            explanation = _without_entry(lexicon, typed, asked)
        except ResourceError as error:
            raise _not_found(lexicon, asked, f"It cannot be rated here. {error}") from error
    if explanation is None:
        raise _not_found(lexicon, asked, "" if unstored is False else "It cannot be estimated.")
    if unstored and explanation.basis is Basis.STORED:
        return _completed(lexicon, explanation)
    if lexicon.is_computed and explanation.basis is Basis.STORED:
        return _naming_gaps(explanation)
    return explanation


def _without_entry(lexicon: StoredLexicon, typed: str, asked: str) -> Explanation | None:
    """Explain what `rate` gives a term or, failing that, what it counts as in a text."""
    if explanation := _of_synset(lexicon, typed):
        return replace(explanation, asked=asked)
    plain = plain_word(lexicon, asked)
    (rated_as, _), headword = look_up(lexicon, (typed, ""))
    explanation = None if headword else explain_unstored(lexicon, (rated_as, ""))
    if explanation is None and plain:
        rated_as = plain
        explanation = explain_stored(lexicon, plain, private=True)
    if explanation is None:
        return None

    notes = []
    entry = explanation.entry
    if rated_as != asked:
        notes.append(f'"{asked}" counts as this word, by the list of emoji, slang and set phrases.')
    elif plain:
        notes.append(f'In a text, it counts as "{plain}", by the list of slang and set phrases.')
    elif asked != entry.term:
        notes.append(f'"{asked}" is rated as a form of this word.')
    elif not any(sense.concept.pos for sense in entry.senses):
        notes.append(_suggestion(lexicon, asked))
    return replace(explanation, asked=asked, notes=(*filter(None, notes), *explanation.notes))


def _of_synset(lexicon: StoredLexicon, typed: str) -> Explanation | None:
    """Explain a synset's id. A term such as "covid-19" only looks like another wordnet's."""
    key: Key = "", synset_id(typed) or ""
    explanation = explain_unstored(lexicon, key) if any(key) else None
    if explanation is None and synset_key(typed):
        raise InputError(f"{lexicon} can neither find nor estimate the synset {typed}.")
    return explanation


def _completed(lexicon: StoredLexicon, stored: Explanation) -> Explanation:
    if not lexicon.is_computed:  # what an imported entry lacks is neutral
        return stored
    computed = explain_unstored(lexicon, (stored.entry.term, ""))
    return completed(stored, computed) if computed else stored


def _naming_gaps(stored: Explanation) -> Explanation:
    values = stored.entry.word_values
    lacking = [one.name for one in stored.model.dimensions if one.name not in values]
    if not lacking:
        return stored
    note = f"No value is stored for {', '.join(lacking)}. --unstored works those out too."
    return replace(stored, option_notes=(note,))


def _not_found(lexicon: StoredLexicon, asked: str, cause: str) -> InputError:
    sentences = f"{asked!r} is not in {lexicon}.", _suggestion(lexicon, asked), cause
    return InputError(" ".join(filter(None, sentences)))


def _suggestion(lexicon: StoredLexicon, asked: str) -> str:
    # A prefix makes an antonym, so a suggestion is of nearly the same length.
    candidates = [other for other in lexicon.terms() if abs(len(other) - len(asked)) <= 1]
    close = difflib.get_close_matches(asked, candidates, n=1, cutoff=_LEAST_SIMILARITY)
    return f"Did you mean {close[0]!r}?" if close else ""
