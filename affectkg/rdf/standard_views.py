"""Saying in MARL and Onyx what affectkg's own terms say, since the store infers nothing."""

from collections.abc import Sequence

from affectkg.core.model import Dimension
from affectkg.rdf.iris import Iris
from affectkg.rdf.triples import Property
from affectkg.rdf.vocabulary import MARL, ONYX, RDF, XSD, number


def standard_view(names: Iris, dimension: Dimension, score: float) -> list[Property]:
    """Say a score as an opinion, on a dimension of polarity, and otherwise as an emotion."""
    if dimension.is_polarity:
        return [
            (RDF.type, MARL.Opinion),
            (MARL.polarityValue, number(score)),
            (MARL.hasPolarity, _polarity(score)),
        ]
    categories = [names.pole(dimension.name, negative=score < 0 and dimension.bipolar)]
    if level := dimension.level(score):
        categories.append(names.level(dimension.name, level.name))
    return [
        (RDF.type, ONYX.Emotion),
        (ONYX.hasEmotionIntensity, number(abs(score), XSD.float)),
        *((ONYX.hasEmotionCategory, f"<{category}>") for category in categories),
    ]


def analysis_view(names: Iris, dimensions: Sequence[Dimension]) -> list[Property]:
    """Say whether an activity analyses sentiment, emotion or both."""
    properties = []
    if any(dimension.is_polarity for dimension in dimensions):
        properties += [
            (RDF.type, MARL.SentimentAnalysis),
            (MARL.minPolarityValue, number(-1)),
            (MARL.maxPolarityValue, number(1)),
        ]
    if not all(dimension.is_polarity for dimension in dimensions):
        properties += [
            (RDF.type, ONYX.EmotionAnalysis),
            (ONYX.usesEmotionModel, f"<{names.model}>"),
        ]
    return properties


def _polarity(score: float) -> str:
    if score > 0:
        return MARL.Positive
    return MARL.Negative if score < 0 else MARL.Neutral
