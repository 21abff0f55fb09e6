"""What is checked before an export writes anything."""

from pathlib import Path

from affectkg.errors import InputError, collected_warnings, unknown
from affectkg.exchange.export_formats import ExportFormat
from affectkg.exchange.export_writers import Export
from affectkg.querying.service import run_named_query

_LARGEST_SEED_FILE = 1_000_000  # bytes; a larger file is not worth reading on suspicion
_OWN_CSV_HEADER = b"term,dimension,value,confidence,origin"


def check_options(export: Export, chosen: ExportFormat) -> None:
    """Refuse options that the format or the lexicon has no use for."""
    dimensions = export.lexicon.version.dimensions
    if export.base and chosen.kind != "rdf":
        raise InputError(f"A base is for RDF. The format {chosen.name} has no IRIs.")
    if chosen.kind == "rdf" and (export.words or export.dimension):
        raise InputError("RDF holds everything. Choose csv for words alone, or for one dimension.")
    if export.dimension and export.dimension.lower() not in dimensions:
        raise unknown("dimension", export.dimension, dimensions)
    if chosen.has_one_dimension and not export.dimension and len(dimensions) > 1:
        raise InputError(
            f"{chosen.label} has one dimension. Choose with --dimension from: "
            f"{', '.join(dimensions)}."
        )


def check_not_the_source(export: Export, path: Path) -> None:
    """Refuse to replace a lexicon's own source, an easy slip as it is named after that file."""
    if not path.is_file():
        return

    from affectkg.resources import fingerprint  # defers requests

    name = export.lexicon.name
    checksum = fingerprint([path])
    if any(checksum == record.version for record in export.lexicon.resources):
        raise InputError(f"{name} was made from {path}. Export to another file.")
    if _is_its_seed_file(export, path):
        raise InputError(f"{path} holds seeds of {name}. Export to another file.")


def _is_its_seed_file(export: Export, path: Path) -> bool:
    """Tell whether most of a file's terms are the lexicon's seeds, as it may have been edited."""
    from affectkg.formats.seeds.reading import read_seeds  # defers PyYAML

    if path.stat().st_size > _LARGEST_SEED_FILE or path.read_bytes().startswith(_OWN_CSV_HEADER):
        return False
    try:
        with collected_warnings():
            _, seeds = read_seeds(path, {})
    except InputError:
        return False
    in_file = {seed.term for seed in seeds}
    in_lexicon = {term for _, _, term, *_ in run_named_query(export.lexicon, "seeds", {}).rows}
    return 2 * len(in_file & in_lexicon) > len(in_file)
