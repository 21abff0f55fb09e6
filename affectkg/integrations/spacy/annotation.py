"""A document's scores, kept in its `user_data` as JSON so that every way of saving it works."""

import functools
import json
from dataclasses import dataclass, replace
from typing import Any

from spacy.tokens import Doc

from affectkg.scoring.match import Match, Mention
from affectkg.scoring.results import Score


@dataclass(frozen=True)
class Annotation:
    """What one component found in one document."""

    settings: str
    fingerprint: str
    """With `settings`, it finds the component's scorer again."""
    score: Score
    sentences: dict[str, Score]
    """By their texts."""

    def attach(self, doc: Doc, extension: str) -> None:
        """Keep it with a document."""
        doc.user_data[_key(extension)] = json.dumps(self, default=vars)

    @functools.cached_property
    def matches_in_order(self) -> list[Match]:
        """The document's matches by their places."""
        return sorted(self.score.matches, key=lambda match: match.start)


def annotation_of(doc: Doc, extension: str) -> Annotation | None:
    """Read a document's annotation, if it has one."""
    content = doc.user_data.get(_key(extension))
    if content is None:
        return None
    annotation = _parsed(content)
    # `Span.as_doc` can copy the data of a longer document.
    length = doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0
    return annotation if len(annotation.score.text) == length else None


def _key(extension: str) -> str:
    return f"affectkg.{extension}"


@functools.lru_cache(maxsize=8)  # a loop over a document's tokens asks again for each one
def _parsed(content: str) -> Annotation:
    plain = json.loads(content)
    sentences = {text: _score(score) for text, score in plain["sentences"].items()}
    return Annotation(plain["settings"], plain["fingerprint"], _score(plain["score"]), sentences)


def _score(plain: dict[str, Any]) -> Score:
    matches = [Match(**match) for match in plain["matches"]]
    mentions = [Mention(**mention) for mention in plain["mentions"]]
    return replace(Score(**plain), matches=matches, mentions=mentions)
