"""Gold files: laid out like seed files, with values on any scale."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from affectkg.core.terms import Key
from affectkg.errors import InputError
from affectkg.formats.columns import POLARITIES, POLES
from affectkg.formats.seed_records import dimension_name
from affectkg.formats.seeds import read_records


def read_gold(
    path: Path,
    dimensions: Sequence[str],
    columns: Mapping[str, str],
    *,
    encoding: str | None = None,
    sheet: str | None = None,
) -> dict[str, dict[Key, float]]:
    """Read the gold value of each (term, synset), by dimension.

    `columns` gives the file's name for a dimension, where that differs.
    """
    names = {dimension_name(columns.get(name, name)): name for name in dimensions}
    records = list(read_records(path, encoding, sheet, dimensions=names))
    if not columns:  # the two polarities measure the same thing
        names = {name: d for d in dimensions if d in POLARITIES for name in POLARITIES} | names
    # Only the columns that are used need to hold numbers.
    wanted = {*names, *POLES, "", "neutral"}
    unused = {dimension_name(r.dimension) for r in records if r.value is not None} - wanted
    records = [record for record in records if dimension_name(record.dimension) not in unused]
    values: dict[str, dict[Key, list[float]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        seed = record.interpret(limit=1e9)
        values[seed.dimension][seed.term, seed.synset].append(seed.value)
    if unnamed := values.pop("", None):  # neutral terms, or a lone column of values
        fallback = dimensions[0] if len(dimensions) == 1 else "valence"
        values[next((name for name in POLARITIES if name in values), fallback)].update(unnamed)
    asked = {dimension_name(name) for name in columns.values()}
    if not names.keys() & values.keys() or asked - values.keys():
        raise InputError(
            f"{path} has values for {', '.join(sorted({*values, *unused})[:20]) or 'nothing'}, "
            f"and not for {', '.join(sorted(asked - values.keys()) or dimensions)}. "
            "Pair them with --column DIMENSION=NAME."
        )
    everything = {key for rated in values.values() for key in rated}
    gold = {}
    # A column with the dimension's own name comes last, and so counts.
    for name in sorted(names.keys() & values.keys(), key=lambda name: name == names[name]):
        means = {key: fmean(given) for key, given in values[name].items()}
        is_category = len(set(means.values())) == 1  # then the other terms are its non-members
        gold[names[name]] = dict.fromkeys(sorted(everything) if is_category else (), 0.0) | means
    return {name: gold[name] for name in dimensions if name in gold}
