"""The attribute that documents, spans and tokens get, such as `doc._.affect`."""

import bisect
import functools
from collections import deque
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc, Span, Token

from affectkg.errors import InputError
from affectkg.integrations.spacy.annotation import Annotation, annotation_of
from affectkg.integrations.spacy.pipeline_scorer import PipelineScorer
from affectkg.scoring.results import Match, Score

_MOST_SCORERS = 16
# A document holds only data, so a span that it has no score for finds its scorer here.
_recent_scorers: deque[PipelineScorer] = deque(maxlen=_MOST_SCORERS)


def register_extension(extension: str = "affect") -> None:
    """Give documents, spans and tokens the attribute. A component does so by itself.

    Call this to read saved documents in a program that loads no pipeline.

    Args:
        extension: The attribute's name, as in the component's `config`.
    """
    getters: dict[Any, Any] = {Doc: _score_of_doc, Span: _score_of_span, Token: _match_of_token}
    for kind, getter in getters.items():
        if kind.has_extension(extension):
            _default, _method, known_getter, _setter = kind.get_extension(extension)
            if getattr(known_getter, "func", None) is not getter:
                raise InputError(
                    f"{kind.__name__}._.{extension} belongs to other code. Choose another "
                    'attribute, with config={"extension": NAME}.'
                )
    for kind, getter in getters.items():
        kind.set_extension(extension, getter=functools.partial(getter, extension), force=True)


def offer_for_spans(scorer: PipelineScorer) -> None:
    """Let a scorer score the spans of the documents that it, or one like it, has scored."""
    if scorer not in _recent_scorers:
        _recent_scorers.appendleft(scorer)


def _score_of_doc(extension: str, doc: Doc) -> Score | None:
    annotation = annotation_of(doc, extension)
    return annotation.score if annotation else None


def _score_of_span(extension: str, span: Span) -> Score | None:
    """Score a span's text by itself. Its language is that of its document."""
    annotation = annotation_of(span.doc, extension)
    if annotation is None:
        return None
    text = span.text
    if annotation.score.other_language or text == annotation.score.text:
        return replace(annotation.score, text=text)
    if text in annotation.sentences:
        return annotation.sentences[text]
    [score] = _scorer_of(annotation).explain_parts([text])
    return score


def _match_of_token(extension: str, token: Token) -> Match | None:
    """Give the document's match that a token is in or, where it has several, the strongest."""
    annotation = annotation_of(token.doc, extension)
    if annotation is None:
        return None
    matches = annotation.matches_in_order
    first = bisect.bisect_right(matches, token.idx, key=lambda match: match.end)
    last = bisect.bisect_left(matches, token.idx + len(token), key=lambda match: match.start)
    return max(matches[first:last], key=lambda match: abs(match.leading[1]), default=None)


def _scorer_of(annotation: Annotation) -> PipelineScorer:
    for candidate in tuple(_recent_scorers):
        is_alike = candidate.settings == annotation.settings  # which opens no store
        if is_alike and candidate.fingerprint == annotation.fingerprint:
            return candidate
    raise InputError(
        "This span was not scored with its document. Load the pipeline with "
        f"{annotation.score.lexicon} that scored the document, and ask again."
    )
