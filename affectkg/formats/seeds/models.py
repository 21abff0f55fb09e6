"""The model that seeds or ratings define: its bipolar and topical dimensions, and their poles."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from affectkg.core.model import Dimension, Model, Seed
from affectkg.errors import InputError
from affectkg.formats.columns import JUDGEMENTS, POLARITIES, POLE_PAIRS
from affectkg.formats.seeds.poles import PoleNames

MAX_DIMENSIONS = 200


def model_for(bipolar: Mapping[str, bool], built_in: Mapping[str, Model]) -> Model:
    """Make a model of some general dimensions, given whether each is bipolar."""
    names = list(bipolar)
    if len(names) > MAX_DIMENSIONS:
        raise InputError(
            f"There are {len(names)} dimensions, and the limit is {MAX_DIMENSIONS}. "
            f"Check that these are dimensions: {', '.join(names[:5])}."
        )
    shape = set(bipolar.items())
    for model in built_in.values():
        if len(names) > 1 and shape == {(one.name, one.bipolar) for one in model.dimensions}:
            return Model(tuple(map(model.dimension, names)), model.built_in)
    return Model(tuple(_general_dimension(name, bipolar=bipolar[name]) for name in names))


def with_signs_as_poles(model: Model, built_in: Mapping[str, Model]) -> Model:
    """Name the poles of a user's own dimensions by their signs, as for seeds that name none."""
    scales = _general_scales(built_in)
    dimensions = [
        _with_signs_as_poles(dimension) if _is_users_own(dimension, scales) else dimension
        for dimension in model.dimensions
    ]
    return replace(model, dimensions=tuple(dimensions))


def model_of_seeds(
    seeds: Sequence[Seed], pole_names: Mapping[str, PoleNames], built_in: Mapping[str, Model]
) -> Model:
    """Make the model of a user's seeds, with the names that they gave to poles."""
    by_dimension = defaultdict(list)
    for seed in seeds:
        by_dimension[seed.dimension].append(seed)
    bipolar = {
        name: _is_bipolar(name, own, pole_names.get(name, {})) for name, own in by_dimension.items()
    }
    model = with_signs_as_poles(model_for(bipolar, built_in), built_in)
    scales = _general_scales(built_in)
    dimensions = []
    for unnamed in model.dimensions:
        own = by_dimension[unnamed.name]
        is_own = _is_users_own(unnamed, scales)
        dimension = replace(unnamed, is_topical=is_own or any(seed.about for seed in own))
        if is_own and not dimension.is_polarity and _needs_general_seeds(own):
            dimension = replace(dimension, positive_pole="good", negative_pole="bad")
        names = pole_names.get(dimension.name, {})
        dimensions.append(dimension if model.built_in else _with_names(dimension, names))
    _require_free_columns(dimensions, by_dimension)
    return Model(tuple(dimensions), model.built_in)


def _general_scales(built_in: Mapping[str, Model]) -> set[str]:
    """Name the built-in dimensions that have no topic, such as valence and arousal."""
    return {
        one.name for model in built_in.values() for one in model.dimensions if not one.is_topical
    }


def _is_users_own(dimension: Dimension, general_scales: set[str]) -> bool:
    return dimension.bipolar and dimension.name not in general_scales


def _with_signs_as_poles(dimension: Dimension) -> Dimension:
    """Avoid "high" and "low", which would make "overpriced" a low price."""
    if dimension.is_polarity:
        return dimension
    name = dimension.name
    return replace(dimension, positive_pole=f"positive {name}", negative_pole=f"negative {name}")


def _needs_general_seeds(seeds: list[Seed]) -> bool:
    """Tell whether seeds name a topic and leave a pole for general praise or blame to fill."""
    sides = {seed.value > 0 for seed in seeds if seed.value}
    return len(sides) < 2 and any(seed.about for seed in seeds)


def _general_dimension(name: str, *, bipolar: bool) -> Dimension:
    own_poles = (f"high {name}", f"low {name}") if bipolar else (name, "")
    positive, negative = POLARITIES.get(name, own_poles)
    return Dimension(name, positive, negative if bipolar else None, (), name in POLARITIES)


def _is_bipolar(name: str, seeds: list[Seed], pole_names: PoleNames) -> bool:
    """A topic that has only praise, or no pole's seed at all, can be blamed too."""
    if any(seed.value < 0 for seed in seeds):
        return True
    if not any(seed.about for seed in seeds):
        return False
    is_praise = name in POLARITIES or pole_names.get(1) in JUDGEMENTS
    return is_praise or not any(seed.value for seed in seeds)


def _with_names(dimension: Dimension, names: PoleNames) -> Dimension:
    """Take the user's names for poles. A usual name, such as "desired", brings its opposite."""
    pair = next((pair for pair in POLE_PAIRS if not set(pair).isdisjoint(names.values())), None)
    if pair and (dimension.name in POLARITIES or not dimension.bipolar):
        return dimension  # its own name says more
    poles = {1: dimension.positive_pole, -1: dimension.negative_pole}
    if pair:
        poles = {1: pair[0], -1: pair[1]}
        if any(poles[-sign] == name for sign, name in names.items()):
            poles = {1: pair[1], -1: pair[0]}  # as when a high price is the bad one
    negative = names.get(-1, poles[-1]) if dimension.bipolar else None
    return replace(dimension, positive_pole=names.get(1) or poles[1] or "", negative_pole=negative)


def _require_free_columns(dimensions: list[Dimension], seeds: Mapping[str, list[Seed]]) -> None:
    for dimension in dimensions:
        if dimension.is_topical and (column := dimension.relevance_column) in seeds:
            raise InputError(
                f"{seeds[column][0].place}: {column!r} cannot name a dimension, as it is the "
                f"column that tells how far a text is about {dimension.name}. Rename it."
            )
