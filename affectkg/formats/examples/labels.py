"""What one label says: a pole's name, `neutral`, or a number on a scale."""

import re
from collections.abc import Mapping

from affectkg.core.examples import NEUTRAL
from affectkg.core.lexicon import DECIMALS
from affectkg.core.model import Dimension, Model
from affectkg.core.scales import Scale
from affectkg.core.terms import normalise
from affectkg.errors import InputError, unknown
from affectkg.formats.cells import parse_number
from affectkg.formats.columns import POLE_SIGNS

_BETWEEN_LABELS = re.compile(r"[,;|]")
_LONGEST_LABEL_SHOWN = 60


class LabelReader:
    """Turns labels into scores on the dimensions of one model."""

    def __init__(self, model: Model, scales: Mapping[str, str]) -> None:
        self._model = model
        self._dimensions = {normalise(one.name): one for one in model.dimensions}
        for name in scales.keys() - {""}:
            self.dimension(name)
        self._scales = {normalise(name): scale for name, scale in scales.items()}
        polarities = [one for one in model.dimensions if one.is_polarity and not one.is_topical]
        candidates = polarities or model.dimensions
        self._main = candidates[0] if len(candidates) == 1 else None
        """What a number or "positive" is about, where the table does not say."""
        self._poles = {one: self._poles_by_label(one) for one in (None, *model.dimensions)}

    def dimension(self, name: str) -> Dimension:
        """Find a dimension by its name as it was typed."""
        if normalise(name) not in self._dimensions:
            raise unknown("dimension", name[:_LONGEST_LABEL_SHOWN], self._dimensions)
        return self._dimensions[normalise(name)]

    def scores(self, label: str, dimension: Dimension | None) -> dict[str, float]:
        """Read a cell, which may list several poles. `neutral` alone speaks of no dimension."""
        if (number := parse_number(label)) is not None:
            rated = dimension or self._main
            if rated is None:
                raise InputError(
                    f"{label} is a number, and there are several dimensions. Say which one it "
                    "rates with --column DIMENSION=NAME, or name its column after that dimension."
                )
            return {rated.name: self._scaled(number, rated)}
        scores = {dimension.name: 0.0} if dimension else {}
        poles = self._poles[dimension]
        named = {normalise(part).strip(". ") for part in _BETWEEN_LABELS.split(label)} - {""}
        for pole in sorted(named - {NEUTRAL}):
            if pole not in poles and self._scales:
                raise InputError(f"{label[:_LONGEST_LABEL_SHOWN]!r} is not a number.")
            if pole not in poles:
                raise unknown("label", pole[:_LONGEST_LABEL_SHOWN], self._labels(dimension))
            name, sign = poles[pole]
            if scores.get(name) == -sign:
                raise InputError(f"{label!r} names both poles of {name}. Keep one of them.")
            scores[name] = sign
        return scores

    def _labels(self, dimension: Dimension | None) -> set[str]:
        """List the labels that a message offers."""
        meant = [dimension] if dimension else self._model.dimensions
        return {NEUTRAL, *(self._model.pole_label(one, sign) for one in meant for sign in (1, -1))}

    def _poles_by_label(self, dimension: Dimension | None) -> dict[str, tuple[str, float]]:
        """Give the dimension and the sign that each label stands for, in one column."""
        poles: dict[str, tuple[str, float]] = {}
        for one in [dimension] if dimension else self._model.dimensions:
            signs = {one.pole(sign): sign for sign in ((1, -1) if one.bipolar else (1,))}
            spellings = {self._model.pole_label(one, sign): sign for sign in signs.values()}
            if one.bipolar:
                signs = POLE_SIGNS | signs
            spellings |= {f"{pole} {one.name}": sign for pole, sign in signs.items()}
            if one == (dimension or self._main):
                spellings |= signs
            poles |= {normalise(name): (one.name, float(sign)) for name, sign in spellings.items()}
        return poles

    def _scaled(self, number: float, dimension: Dimension) -> float:
        scale = Scale(-1 if dimension.bipolar else 0, 0, 1)
        if stated := self._scales.get(normalise(dimension.name)) or self._scales.get(""):
            # Two ends alone have their neutral point in the middle if there are two poles.
            scale = Scale.parse(stated, "polarity" if dimension.bipolar else "")
        if not scale.low <= number <= scale.high:
            raise InputError(
                f"{number:g} is outside {scale.low:g}..{scale.high:g}. State the scale of "
                f"{dimension.name}, as in --scale 1..5."
            )
        if number < scale.neutral and not dimension.bipolar:
            return 0.0
        end = scale.low if number < scale.neutral else scale.high
        return round((number - scale.neutral) / abs(end - scale.neutral), DECIMALS)
