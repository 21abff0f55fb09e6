"""Scored texts as RDF: NIF strings with MARL opinions and Onyx emotions."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pyoxigraph as ox

from affectkg.core.model import Model
from affectkg.core.version import Version
from affectkg.rdf.entry_writer import standard_view
from affectkg.rdf.iris import Iris, digest, segment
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
from affectkg.rdf.writer import analysis_view
from affectkg.storage.dumps import serialised

Statement = tuple[str, str, str]


class NifWriter:
    """Gives Turtle piece by piece. Each piece, and any run of pieces, is a valid document."""

    def __init__(self, version: Version, model: Model, settings: Mapping[str, object]) -> None:
        self._version, self._model, self._settings = version, model, settings
        self._names = Iris(version.name)
        choices = repr((version.content_hash, sorted(settings.items())))
        self._analysis = f"{self._names.graph(version.number)}/scoring/{digest(choices)}"

    def header(self) -> bytes:
        """Describe the analysis, and the version of the lexicon that it used."""
        analysis, used = f"<{self._analysis}>", f"<{self._names.graph(self._version.number)}>"
        statements = [
            (analysis, RDF.type, PROV.Activity),
            (analysis, PROV.used, used),
            *((analysis, *said) for said in analysis_view(self._names, self._model.dimensions)),
            (used, PROV.specializationOf, f"<{self._names.lexicon}>"),
            (used, DCAT.version, text(str(self._version.number))),
            (used, DCT.identifier, text(f"sha256:{self._version.content_hash}")),
        ]
        for name, value in self._settings.items():
            node = f"<{self._analysis}#{name}>"
            statements += [
                (analysis, AKG.parameter, node),
                (node, RDFS.label, text(name)),
                (node, RDF.value, text(str(value).lower())),
            ]
        return _turtle(statements)

    def texts(self, scores: Sequence[Any], first_row: int) -> bytes:
        """Describe scored texts with their matches."""
        return _turtle(
            [s for row, score in enumerate(scores, first_row) for s in self._text(score, row)]
        )

    def _text(self, score: Any, row: int) -> Iterator[Statement]:
        document = f"{self._analysis}/{row}-{digest(score.text)}"
        context = f"<{document}#offset_0_{len(score.text)}>"
        yield from _span(context, NIF.Context, 0, len(score.text))
        yield context, NIF.isString, text(score.text)
        yield context, DCT.identifier, text(str(row))
        if score.matches:  # no matches is no opinion, rather than a neutral one
            yield from self._values(context, score.values)
        for match in [*score.matches, *score.tones]:
            kind = "sentence" if match.source == "tone" else "phrase"
            node = f"<{document}#{kind}_{match.start}_{match.end}>"
            yield from _span(node, NIF[kind.title()], match.start, match.end)
            yield node, NIF.anchorOf, text(match.phrase)
            yield node, NIF.referenceContext, context
            yield node, AKG.negated, f'"{str(match.negated).lower()}"^^{XSD.boolean}'
            yield node, AKG.quoted, f'"{str(match.quoted).lower()}"^^{XSD.boolean}'
            yield node, AKG.modifier, number(match.modifier)
            if match.sense:
                yield node, AKG.inSense, f"<{match.sense}>"
            amounts = {
                name: amount for name, amount in match.amounts.items() if amount or match.base[name]
            }
            yield from self._values(node, amounts, match.base)

    def _values(
        self, owner: str, scores: dict[str, float], bases: dict[str, float] | None = None
    ) -> Iterator[Statement]:
        emotions = f"{owner[:-1]}/emotions>"
        for dimension in self._model.dimensions:
            if (name := dimension.name) not in scores:
                continue
            node = f"{owner[:-1]}/{segment(name)}>"
            if dimension.is_polarity:
                yield owner, MARL.hasOpinion, node
            else:
                yield owner, ONYX.hasEmotionSet, emotions
                yield emotions, RDF.type, ONYX.EmotionSet
                yield emotions, ONYX.hasEmotion, node
            yield from (
                (node, *said) for said in standard_view(self._names, dimension, scores[name])
            )
            yield node, AKG.dimension, f"<{self._names.dimension(name)}>"
            yield node, PROV.wasGeneratedBy, f"<{self._analysis}>"
            if bases:
                yield node, AKG.baseScore, number(bases[name])


def _span(node: str, kind: str, start: int, end: int) -> list[Statement]:
    return [
        (node, RDF.type, kind),
        (node, RDF.type, NIF.OffsetBasedString),
        (node, NIF.beginIndex, number(start, XSD.nonNegativeInteger)),
        (node, NIF.endIndex, number(end, XSD.nonNegativeInteger)),
    ]


def _turtle(statements: list[Statement]) -> bytes:
    lines = (f"{s} {p} {o} .\n" for s, p, o in dict.fromkeys(statements))
    return serialised(lines, ox.RdfFormat.TURTLE)
