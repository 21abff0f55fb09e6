"""Saying how a term counts in a text, where its context has a say."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from affectkg.core.explanation import Basis, Explanation
from affectkg.core.terms import normalise
from affectkg.errors import InputError
from affectkg.scoring.results import Match

if TYPE_CHECKING:
    from affectkg.scoring.scorer import Scorer


def uses_in(text: str, explanation: Explanation, scorer: "Scorer") -> list[str]:
    """Describe what each occurrence of an explained term adds to a text's scores."""
    asked = re.compile(rf"(?<!\w){re.escape(explanation.asked)}(?!\w)")
    score = scorer(text)
    if score.other_language:
        raise InputError(f"The text seems to be in {score.other_language!r}. Name its language.")
    uses = [
        " ".join(_sentences_on(match, uses_encoder=scorer.options.uses_encoder))
        for match in score.matches
        if match.entry == explanation.entry.term or asked.search(normalise(match.phrase))
    ]
    if uses:
        return uses
    if explanation.asked not in normalise(text):
        raise InputError(f"{explanation.asked!r} does not occur in the text.")
    return ["In the text, it adds nothing to the scores."]


def with_hint_at_context(explanation: Explanation, language: str) -> Explanation:
    """Warn that a replayed word may count otherwise in a text, where the encoder reads it."""
    is_rated_word = not explanation.sense_terms and any(
        one.values for one in explanation.entry.senses
    )
    if explanation.basis is not Basis.REPLAYED or language != "en" or not is_rated_word:
        return explanation
    hint = "In a text, the affect encoder rates it by its context. --text shows that."
    return replace(explanation, option_notes=(*explanation.option_notes, hint))


def _sentences_on(match: Match, *, uses_encoder: bool) -> Iterator[str]:
    yield f'In the text, "{match.phrase}" adds {_listed(match.amounts)}.'
    if match.entry is None:
        yield (
            f"No entry counts there: the affect encoder alone gives it {_listed(match.base)}, from "
            "the words around it. That has no shares, and the values below play no part in it."
        )
        return
    sense = f" in the sense {match.synset}" if match.synset else ""
    yield f'It matches "{match.entry}"{sense}, which has {_listed(match.base)}.'
    if match.negated:
        yield "It is negated."
    if match.modifier != 1:
        yield f"Its modifiers multiply it by {match.modifier:g}."
    if uses_encoder and match.source != "given":
        yield "The affect encoder weighs and adjusts it by the words around it."


def _listed(scores: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {score:+.2f}" for name, score in scores.items())
