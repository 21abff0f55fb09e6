"""Pointing out where sound decisions may not do what was meant."""

from collections.abc import Container, Iterator

from affectkg.core.reviews import Decision, Verdict
from affectkg.curation.batch import Batch
from affectkg.curation.wording import Wording
from affectkg.lexicons.applying_reviews import Entries
from affectkg.sources.wordnet.morphology import regular_forms

_INFLECTED_PARTS_OF_SPEECH = ("n", "v", "a")


def cautions(batch: Batch, entries: Entries, wording: Wording) -> Iterator[str]:
    """Give at most one message for each new decision."""
    for decision in batch.made:
        term = decision.term
        if decision.undoes and term in batch.log:
            last = batch.log.in_force_on(term)[-1]
            if last.number < decision.number:
                yield f"{term!r} is still under {wording.sentence(last)}"
        if decision.undoes or decision.other:
            continue
        caution = _of_new_entry(decision, batch, entries) or _of_forms_left(
            decision, entries, reviewed=batch.log
        )
        if caution:
            yield caution


def _of_new_entry(decision: Decision, batch: Batch, entries: Entries) -> str | None:
    """Say if a decision adds an entry for an inflected form, or for what may be a misspelling."""
    term = decision.term
    if entries.find(term):
        return None
    base = batch.base_word(term) or entries.blanks.lemma(term)
    if base != term:
        return (
            f"{term!r} is now an entry of its own, and {base!r} is unchanged. To decide on all "
            f"forms of the word, undo review {decision.number} and review {base!r}."
        )
    if entries.blanks.knows(term):
        return None
    return (
        f"{term!r} is new to the lexicon, and not in its wordnet. "
        f"If it is misspelt, undo review {decision.number}."
    )


def _of_forms_left(decision: Decision, entries: Entries, *, reviewed: Container[str]) -> str | None:
    """Say if a rejected word has inflected forms that keep their values."""
    if decision.verdict is not Verdict.REJECT or decision.synset:
        return None
    term = decision.term
    forms = dict.fromkeys(
        form for pos in _INFLECTED_PARTS_OF_SPEECH for form in regular_forms(term, pos)
    )
    left = [form for form in forms if entries.find(form) and form not in reviewed]
    if not left:
        return None
    return f"Entries of their own, and not rejected with {term!r}: {', '.join(left)}."
