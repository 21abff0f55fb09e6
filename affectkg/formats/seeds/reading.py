"""Seeds from a file, a built-in model or Python data, and the model that they define."""

import difflib
import json
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from affectkg._support import bundled
from affectkg.core.model import Model, Seed
from affectkg.errors import InputError
from affectkg.formats.cells import MAX_NAME_LENGTH, dimension_name, without_bullet
from affectkg.formats.columns import POLARITIES
from affectkg.formats.decoding import read_text
from affectkg.formats.grammar import read_grammar
from affectkg.formats.seeds.mappings import yaml_records
from affectkg.formats.seeds.models import model_of_seeds
from affectkg.formats.seeds.poles import with_signed_values
from affectkg.formats.seeds.records import SeedRecord, with_opposites_as_poles
from affectkg.formats.seeds.tables import HEADINGS, table_records
from affectkg.formats.tables.reading import read_rows
from affectkg.formats.tables.sources import TableSource, source_name

SeedSource: TypeAlias = "TableSource | Mapping[str, Any] | list[Any] | tuple[Any, ...]"

MAX_SEEDS = 100_000
_MISSPELLING_SIMILARITY = 0.85


def read_seeds(
    source: SeedSource,
    built_in: Mapping[str, Model],
    *,
    encoding: str | None = None,
    sheet: str | None = None,
) -> tuple[Model, list[Seed]]:
    """Read seeds. Dimensions that match a built-in model's take its poles and levels."""
    if isinstance(source, str) and source in built_in and not Path(source).is_file():
        return read_built_in_seeds(source, built_in)
    if isinstance(source, str | PathLike) and not Path(source).exists():
        raise InputError(
            f"{source} is neither a file nor a built-in model ({', '.join(built_in)})."
        )
    label = source_name(source)
    known = {dimension.name for model in built_in.values() for dimension in model.dimensions}
    written = read_records(source, encoding=encoding, sheet=sheet, dimensions=known)
    records = list(islice(written, MAX_SEEDS + 1))
    if len(records) > MAX_SEEDS:
        raise InputError(f"{label} has more than the limit of {MAX_SEEDS:,} seeds.")
    if not records:
        raise InputError(f"{label} has no seeds. Give a header and at least one term.")
    _require_separate_terms(records)
    records, pole_names = with_signed_values(with_opposites_as_poles(records))
    file_name = Path(source).stem if isinstance(source, str | PathLike) else "seeds"
    seeds = _name_dimensions(_with_topics([record.interpret() for record in records], file_name))
    return model_of_seeds(seeds, pole_names, built_in), seeds


def read_built_in_seeds(name: str, built_in: Mapping[str, Model]) -> tuple[Model, list[Seed]]:
    """Read the seeds of a built-in model."""
    _, seeds = read_seeds(bundled.DATA / "models" / f"{name}.csv", built_in)
    return built_in[name], seeds


def read_records(
    source: SeedSource, *, encoding: str | None, sheet: str | None, dimensions: Container[str] = ()
) -> Iterator[SeedRecord]:
    """Read seeds as they were written, whatever their format."""
    if isinstance(source, Mapping | list | tuple):
        plain = dict(source) if isinstance(source, Mapping) else list(source)
        text = json.dumps(plain, ensure_ascii=False, default=_as_plain)
        records = yaml_records(text, "The seeds", "seeds")
        return (replace(record, place="The seeds") for record in records)  # lines mean nothing here
    if not isinstance(source, str | PathLike):
        rows = read_rows(source, HEADINGS, sheet=sheet)
        # Unlike a file's first line, the names of a frame's columns cannot be seeds.
        headings = rows[0].cells if rows and rows[0].line == 1 else []
        return table_records(rows, "seeds", dimensions=set(map(dimension_name, headings)))
    path = Path(source)
    if path.suffix.lower() in (".yaml", ".yml", ".json"):
        return yaml_records(read_text(path, encoding), str(path), path.stem)
    table = read_rows(path, HEADINGS, encoding=encoding, sheet=sheet)
    return table_records(table, path.stem, dimensions=dimensions)


def _as_plain(value: Any) -> Any:
    """Turn an array, a series, a set or one of NumPy's numbers into what JSON has."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if not isinstance(value, Iterable):
        raise InputError(f"The seeds: {value!r} is neither a term nor a value.")
    return list(value)


def _require_separate_terms(records: list[SeedRecord]) -> None:
    """Refuse a category that is typed as "dirty noisy rude", with only spaces between seeds."""
    categories = defaultdict(list)
    for record in records:
        if record.value is None:
            categories[record.dimension, record.category].append(record)
    for listed in categories.values():
        runs = [without_bullet(record.term).lower().split() for record in listed]
        if min(map(len, runs)) < 3:
            continue
        # A phrase of that length mostly has a word such as "of", "not" or "very".
        grammar = {rule.term for rule in read_grammar(bundled.DATA / "grammar" / "en.csv")}
        if all(map(grammar.isdisjoint, runs)):
            raise InputError(
                f"{listed[0].place}: {listed[0].term[:60]!r} can be one seed or several. Put each "
                f"seed on a line of its own, or write a phrase as {'_'.join(runs[0])[:60]!r}."
            )


def _with_topics(seeds: list[Seed], file_name: str) -> list[Seed]:
    """Put `about` words that name no dimension on the one that they can be meant for."""
    loose = next((seed for seed in seeds if seed.about and not seed.dimension), None)
    if loose is None:
        return seeds
    named = {seed.dimension for seed in seeds if seed.dimension}
    if any(seed.value and not seed.dimension for seed in seeds):  # a lone column of values
        named.add("desirability" if "desirability" in named else "valence")
    candidates = sorted(named & POLARITIES.keys() or named or {dimension_name(file_name)})
    if len(candidates) > 1:
        raise InputError(
            f"{loose.place}: {loose.label!r} can be about {' or '.join(candidates[:5])}. Name its "
            f"dimension, as in the row '{loose.label},{candidates[0]},about' under the header "
            "'term,dimension,value'."
        )
    return [
        replace(seed, dimension=candidates[0]) if seed.about and not seed.dimension else seed
        for seed in seeds
    ]


def _name_dimensions(seeds: list[Seed]) -> list[Seed]:
    """Put seeds that name no dimension, neutral ones for instance, on the file's polarity."""
    named = {seed.dimension for seed in seeds}
    default = "desirability" if named & POLARITIES.keys() == {"desirability"} else "valence"
    poles = [pole for name in named & POLARITIES.keys() for pole in POLARITIES[name]]
    first_seeds = {seed.dimension or default: seed for seed in reversed(seeds)}
    for name, seed in first_seeds.items():
        if close := difflib.get_close_matches(name, poles, n=1, cutoff=_MISSPELLING_SIMILARITY):
            raise InputError(
                f"{seed.place}: did you mean {close[0]!r}? If {name!r} is a dimension, rename it."
            )
        if (
            name in ("term", "synset")
            or len(name) > MAX_NAME_LENGTH
            or not any(map(str.isalnum, name))
        ):
            raise InputError(
                f"{seed.place}: {name[:MAX_NAME_LENGTH]!r} cannot name a dimension. Rename it."
            )
    return [replace(seed, dimension=dimension_name(seed.dimension or default)) for seed in seeds]
