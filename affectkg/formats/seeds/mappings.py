"""Seeds in YAML or JSON. Scalars are read as written, so "no" and "null" stay words."""

from collections.abc import Iterator
from dataclasses import replace

import yaml

from affectkg.core.terms import normalise
from affectkg.errors import InputError
from affectkg.formats.cells import parse_number
from affectkg.formats.columns import ABOUT, JUDGEMENTS, POLE_SIGNS, ROLES, SEED_KINDS
from affectkg.formats.seeds.records import SeedRecord

_MAX_DEPTH = 6
_WRAPPERS = ("seeds", "dimensions", "categories")
_ABOUT_THE_FILE = ("name", "title", "description")


def yaml_records(text: str, source: str, default_dimension: str) -> Iterator[SeedRecord]:
    """Read lists of terms under categories, terms with values under dimensions, or records."""
    try:
        documents = list(yaml.compose_all(text.replace("\u00a0", " "), yaml.BaseLoader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{source}, line {mark.line + 1}" if mark else source
        problem = getattr(error, "problem", None) or error
        raise InputError(f"{place}: this is not valid YAML ({problem}).") from error
    except RecursionError:
        raise InputError(f"{source} is nested too deeply for a seed file.") from None
    for document in documents:
        for record in _walk(document, SeedRecord(source), source, 0):
            bare = not (record.dimension or record.category) and record.value is None
            yield replace(record, dimension=default_dimension) if bare else record


def _walk(node: yaml.Node, outer: SeedRecord, source: str, depth: int) -> Iterator[SeedRecord]:
    """Read a node; `outer` has what the keys above it have said."""
    here = replace(outer, place=_place(node, source))
    if depth > _MAX_DEPTH:
        raise InputError(f"{here.place}: this is nested too deeply for a seed file.")
    if isinstance(node, yaml.ScalarNode):
        yield from (replace(here, term=term) for term in node.value.split(",") if term.strip())
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            if isinstance(item, yaml.SequenceNode):
                raise InputError(f"{_place(item, source)}: expected a term, not another list.")
            yield from _walk(item, here, source, depth + 1)
    elif fields := _record_fields(node, source):
        yield replace(here, **fields)
    else:
        for key, value in node.value:
            yield from _pair(key, value, outer, source, depth)


def _pair(
    key: yaml.Node, value: yaml.Node, outer: SeedRecord, source: str, depth: int
) -> Iterator[SeedRecord]:
    """Read one key of a mapping, which is a term, a dimension, a pole or a mere wrapper."""
    here = replace(outer, place=_place(key, source))
    if not isinstance(key, yaml.ScalarNode):
        raise InputError(f"{here.place}: a key must be a plain name or term.")
    name = normalise(key.value)
    scalar = isinstance(value, yaml.ScalarNode)
    if scalar and _is_value(value.value, has_dimension=bool(outer.dimension), key=name):
        yield replace(here, term=key.value, value=value.value)
    elif depth == 0 and scalar and name in _ABOUT_THE_FILE:
        return
    elif not value.value:
        raise InputError(f"{here.place}: {key.value!r} has no seed or value. Add at least one.")
    elif depth == 0 and name in _WRAPPERS:
        yield from _walk(value, here, source, depth + 1)
    elif not outer.dimension:
        yield from _walk(value, replace(here, dimension=key.value), source, depth + 1)
    elif name in (*POLE_SIGNS, ABOUT, "neutral") or not (scalar or outer.category):
        yield from _walk(value, replace(here, category=name), source, depth + 1)
    elif scalar:
        yield replace(here, term=key.value, value=value.value)
    else:
        raise InputError(
            f"{here.place}: under the pole {outer.category!r}, give terms, "
            f"not another list {key.value!r}."
        )


def _is_value(text: str, *, has_dimension: bool, key: str) -> bool:
    """Tell a term's value, as in `rude: bad`, from a pole's one term, as in `bad: unwanted`."""
    name = normalise(text)
    if parse_number(text) is not None or name in SEED_KINDS:
        return True
    return has_dimension and name in JUDGEMENTS and key not in (*POLE_SIGNS, ABOUT, "neutral")


def _record_fields(node: yaml.Node, source: str) -> dict[str, str]:
    """Read a mapping such as `{term: fine, pos: adjective, value: 1}`; empty if it is not one."""
    if not all(isinstance(part, yaml.ScalarNode) for pair in node.value for part in pair):
        return {}
    fields = {ROLES.get(normalise(key.value)): value.value for key, value in node.value}
    subject = fields.get("term") or fields.get("synset")
    if not subject or parse_number(subject) is not None:
        return {}
    for key, _ in node.value:
        if normalise(key.value) not in ROLES:
            raise InputError(
                f"{_place(key, source)}: a seed has no field {key.value!r}. "
                "Use term, synset, pos, dimension, category, value or note."
            )
    return {role: value for role, value in fields.items() if role and role != "note"}


def _place(node: yaml.Node, source: str) -> str:
    return f"{source}, line {node.start_mark.line + 1}"
