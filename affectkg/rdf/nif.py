"""Scored texts as RDF: NIF strings with MARL opinions and Onyx emotions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from affectkg._support.digests import short_digest
from affectkg.core.model import Model
from affectkg.core.version import Version
from affectkg.rdf.iris import Iris, segment
from affectkg.rdf.standard_views import analysis_view, standard_view
from affectkg.rdf.syntaxes import SYNTAXES, serialised
from affectkg.rdf.triples import Statement, lines
from affectkg.rdf.vocabulary import (
    AKG,
    DCAT,
    DCT,
    MARL,
    NIF,
    ONYX,
    PROV,
    RDF,
    RDFS,
    XSD,
    number,
    text,
)


class NifWriter:
    """Gives Turtle piece by piece. Each piece, and any run of pieces, is a valid document.

    The texts are a scorer's `Score` objects, each with its `Match` objects.
    """

    def __init__(self, version: Version, model: Model, settings: Mapping[str, object]) -> None:
        self._version = version
        self._model = model
        self._settings = settings
        self._iris = Iris(version.name)
        choices = repr((version.content_hash, sorted(settings.items())))
        self._analysis = f"{self._iris.graph(version.number)}/scoring/{short_digest(choices)}"

    def header(self) -> bytes:
        """Describe the analysis, and the version of the lexicon that it used."""
        return _turtle(self._describe_analysis())

    def texts(self, scores: Sequence[Any], first_row: int) -> bytes:
        """Describe scored texts with their matches."""
        statements: list[Statement] = []
        for row, score in enumerate(scores, first_row):
            statements += self._describe_text(score, row)
        return _turtle(statements)

    def _describe_analysis(self) -> Iterator[Statement]:
        analysis = f"<{self._analysis}>"
        version = f"<{self._iris.graph(self._version.number)}>"
        yield analysis, RDF.type, PROV.Activity
        yield analysis, PROV.used, version
        for predicate, value in analysis_view(self._iris, self._model.dimensions):
            yield analysis, predicate, value
        yield version, PROV.specializationOf, f"<{self._iris.lexicon}>"
        yield version, DCAT.version, text(str(self._version.number))
        yield version, DCT.identifier, text(f"sha256:{self._version.content_hash}")
        for name, setting in self._settings.items():
            parameter = f"<{self._analysis}#{name}>"
            yield analysis, AKG.parameter, parameter
            yield parameter, RDFS.label, text(name)
            yield parameter, RDF.value, text(str(setting).lower())

    def _describe_text(self, score: Any, row: int) -> Iterator[Statement]:
        document = f"{self._analysis}/{row}-{short_digest(score.text)}"
        context = f"<{document}#offset_0_{len(score.text)}>"
        yield from _span(context, NIF.Context, 0, len(score.text))
        yield context, NIF.isString, text(score.text)
        yield context, DCT.identifier, text(str(row))
        # Silence is no opinion, rather than a neutral one.
        values = {
            name: value
            for name, value in score.values.items()
            if score.relevance.get(name, score.matches)
        }
        yield from self._describe_scores(context, values, score.relevance)
        for match in score.matches:
            yield from self._describe_match(match, document, context)

    def _describe_match(self, match: Any, document: str, context: str) -> Iterator[Statement]:
        node = f"<{document}#phrase_{match.start}_{match.end}>"
        yield from _span(node, NIF.Phrase, match.start, match.end)
        yield node, NIF.anchorOf, text(match.phrase)
        yield node, NIF.referenceContext, context
        yield node, AKG.negated, _boolean(match.negated)
        yield node, AKG.quoted, _boolean(match.quoted)
        yield node, AKG.modifier, number(match.modifier)
        if match.sense:
            yield node, AKG.inSense, f"<{match.sense}>"
        amounts = {
            name: amount
            for name, amount in match.amounts.items()
            if (amount or match.base[name]) and match.relevance.get(name) != 0
        }
        yield from self._describe_scores(node, amounts, match.relevance, match.base)

    def _describe_scores(
        self,
        owner: str,
        scores: dict[str, float],
        relevance: Mapping[str, float],
        bases: dict[str, float] | None = None,
    ) -> Iterator[Statement]:
        emotions = _below(owner, "emotions")
        for dimension in self._model.dimensions:
            name = dimension.name
            if name not in scores:
                continue
            node = _below(owner, segment(name))
            if dimension.is_polarity:
                yield owner, MARL.hasOpinion, node
            else:
                yield owner, ONYX.hasEmotionSet, emotions
                yield emotions, RDF.type, ONYX.EmotionSet
                yield emotions, ONYX.hasEmotion, node
            for predicate, value in standard_view(self._iris, dimension, scores[name]):
                yield node, predicate, value
            yield node, AKG.dimension, f"<{self._iris.dimension(name)}>"
            yield node, PROV.wasGeneratedBy, f"<{self._analysis}>"
            if name in relevance:
                yield node, AKG.relevance, number(relevance[name])
            if bases:
                yield node, AKG.baseScore, number(bases[name])


def _span(node: str, kind: str, start: int, end: int) -> list[Statement]:
    return [
        (node, RDF.type, kind),
        (node, RDF.type, NIF.OffsetBasedString),
        (node, NIF.beginIndex, number(start, XSD.nonNegativeInteger)),
        (node, NIF.endIndex, number(end, XSD.nonNegativeInteger)),
    ]


def _below(node: str, name: str) -> str:
    """Add a segment to an IRI in angle brackets."""
    return f"{node.removesuffix('>')}/{name}>"


def _boolean(flag: bool) -> str:
    return f'"{str(flag).lower()}"^^{XSD.boolean}'


def _turtle(statements: Iterable[Statement]) -> bytes:
    without_repeats = dict.fromkeys(statements)
    return serialised(lines(without_repeats), SYNTAXES["turtle"])
