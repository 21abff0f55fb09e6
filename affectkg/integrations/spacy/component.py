"""The component that scores a pipeline's documents."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import srsly
from spacy.tokens import Doc
from spacy.util import minibatch

from affectkg.errors import InputError
from affectkg.integrations.spacy.annotation import Annotation
from affectkg.integrations.spacy.extensions import offer_for_spans, register_extension
from affectkg.integrations.spacy.pipeline_scorer import PipelineScorer
from affectkg.scoring.languages import report_other_languages
from affectkg.scoring.results import Score

if TYPE_CHECKING:
    from affectkg.scoring.scorer import Scorer


class AffectComponent:
    """Scores each document's text. `nlp.add_pipe("affectkg")` makes one."""

    def __init__(
        self, name: str, scorer: PipelineScorer, *, extension: str, sentences: bool
    ) -> None:
        self.name = name
        self.extension = extension
        self._scorer = scorer
        self._scores_sentences = sentences
        self._register()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._register()

    @property
    def lexicon_scorer(self) -> "Scorer":
        """The `Scorer`, with its `version` and `dimensions`. To spaCy, `scorer` is a metric."""
        return self._scorer.scorer

    def __call__(self, doc: Doc) -> Doc:
        """Score one document.

        Args:
            doc: It gets the results, and is returned.
        """
        self._annotate([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Score documents in batches. The results are those of scoring each alone.

        Args:
            docs: They get the results, and are given back in their order.
            batch_size: How many to score at a time.
        """
        for batch in minibatch(docs, batch_size):  # type: ignore[no-untyped-call]
            self._annotate(batch)
            yield from batch

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Save the prepared lexicon, so that the pipeline needs no store.

        Args:
            exclude: spaCy passes it. Nothing here can be left out.
        """
        from affectkg.scoring.saving import scorer_to_bytes

        saved = {"settings": self._scorer.settings, "scorer": scorer_to_bytes(self.lexicon_scorer)}
        content: bytes = srsly.msgpack_dumps(saved)
        return content

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> Self:
        """Take the saved lexicon, unless the config now asks for another one or other options.

        Args:
            content: What `to_bytes` gave.
            exclude: spaCy passes it. Nothing here can be left out.
        """
        from affectkg.scoring.saving import scorer_from_bytes

        saved = srsly.msgpack_loads(content)
        if saved["settings"] == self._scorer.settings:
            try:
                self._scorer.scorer = scorer_from_bytes(saved["scorer"])
            except InputError as error:
                raise InputError(
                    f"{error} To take the lexicon from its store instead, load the pipeline with "
                    f"exclude=[{self.name!r}] and add the component again."
                ) from error
        return self

    def to_disk(self, path: str | PathLike[str], *, exclude: Iterable[str] = ()) -> None:
        """Write what `to_bytes` gives.

        Args:
            path: The file to write.
            exclude: spaCy passes it. Nothing here can be left out.
        """
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | PathLike[str], *, exclude: Iterable[str] = ()) -> Self:
        """Read what `to_disk` wrote.

        Args:
            path: The file to read.
            exclude: spaCy passes it. Nothing here can be left out.
        """
        return self.from_bytes(Path(path).read_bytes())

    def _register(self) -> None:
        register_extension(self.extension)
        offer_for_spans(self._scorer)

    def _annotate(self, docs: list[Doc]) -> None:
        offer_for_spans(self._scorer)
        scores = self._scorer.explain([doc.text for doc in docs])
        report_other_languages(Counter(one.other_language for one in scores if one.other_language))
        sentences = [self._sentences(doc, score) for doc, score in zip(docs, scores, strict=True)]
        texts = list(dict.fromkeys(chain.from_iterable(sentences)))
        by_text = dict(zip(texts, self._scorer.explain_parts(texts), strict=True))
        settings = self._scorer.settings
        for doc, score, own in zip(docs, scores, sentences, strict=True):
            own_scores = {text: by_text[text] for text in own}
            annotation = Annotation(settings, self._scorer.fingerprint, score, own_scores)
            annotation.attach(doc, self.extension)

    def _sentences(self, doc: Doc, score: Score) -> list[str]:
        """List the sentences that need a score of their own."""
        is_split = doc.has_annotation("SENT_START")
        if not (self._scores_sentences and is_split) or score.other_language:
            return []
        return [sentence.text for sentence in doc.sents if sentence.text != score.text]
