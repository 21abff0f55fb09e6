"""Gold files: laid out like seed files, with values on any scale."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from affectkg.core.terms import Key
from affectkg.errors import InputError
from affectkg.formats.cells import dimension_name
from affectkg.formats.columns import POLARITIES, POLES
from affectkg.formats.seeds.poles import with_signed_values
from affectkg.formats.seeds.reading import SeedSource, read_records
from affectkg.formats.seeds.records import SeedRecord
from affectkg.formats.tables.sources import source_name

_LARGEST_VALUE = 1e9


def read_gold(
    source: SeedSource,
    dimensions: Sequence[str],
    columns: Mapping[str, str],
    *,
    encoding: str | None = None,
    sheet: str | None = None,
) -> dict[str, dict[Key, float]]:
    """Read the gold value of each (term, synset), by dimension.

    `columns` gives the file's name for a dimension, where that differs.
    """
    # The lexicon's dimension for each name that the file may use.
    meanings = {dimension_name(columns.get(name, name)): name for name in dimensions}
    written = read_records(source, encoding=encoding, sheet=sheet, dimensions=meanings)
    records, _ = with_signed_values([record for record in written if not record.is_about])
    if not columns:
        meanings = _either_polarity(dimensions) | meanings
    # Only the columns that are used need to hold numbers.
    rated = {dimension_name(record.dimension) for record in records if record.value is not None}
    unused = rated - {*meanings, *POLES, "", "neutral"}
    used = [record for record in records if dimension_name(record.dimension) not in unused]
    values = _values_by_name(used, unnamed=dimensions[0] if len(dimensions) == 1 else "valence")

    missing = {dimension_name(name) for name in columns.values()} - values.keys()
    found = meanings.keys() & values.keys()
    if missing or not found:
        raise InputError(
            f"{source_name(source)} has values for "
            f"{', '.join(sorted({*values, *unused})[:20]) or 'nothing'}, "
            f"and not for {', '.join(sorted(missing) or dimensions)}. "
            "Pair them with --column DIMENSION=NAME."
        )
    all_keys = sorted({key for of_name in values.values() for key in of_name})
    gold = {}
    # A column with the dimension's own name comes last, and so counts.
    for name in sorted(found, key=lambda name: name == meanings[name]):
        means = {key: fmean(given) for key, given in values[name].items()}
        if len(set(means.values())) == 1:  # a category, so the other terms are its non-members
            means = dict.fromkeys(all_keys, 0.0) | means
        gold[meanings[name]] = means
    return {name: gold[name] for name in dimensions if name in gold}


def _either_polarity(dimensions: Sequence[str]) -> dict[str, str]:
    """Let valence and desirability stand for each other, as they measure the same thing."""
    polarities = [name for name in dimensions if name in POLARITIES]
    return dict.fromkeys(POLARITIES, polarities[-1]) if polarities else {}


def _values_by_name(
    records: Sequence[SeedRecord], *, unnamed: str
) -> dict[str, dict[Key, list[float]]]:
    """Gather values. Those with no dimension go to the file's polarity, else to `unnamed`."""
    values: dict[str, dict[Key, list[float]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        seed = record.interpret(limit=_LARGEST_VALUE)
        values[seed.dimension][seed.term, seed.synset].append(seed.value)
    if without_dimension := values.pop("", None):  # neutral terms, or a lone column of values
        polarity = next((name for name in POLARITIES if name in values), unnamed)
        values[polarity].update(without_dimension)
    return values
