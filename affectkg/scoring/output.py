"""The formats that results are written in."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import BinaryIO

from affectkg.errors import InputError, collected_warnings, unknown
from affectkg.formats import frame_output
from affectkg.formats.texts.documents import files_in
from affectkg.lexicons.stored import StoredLexicon
from affectkg.scoring.batches import BatchScoring
from affectkg.scoring.options import ScoringOptions

TABLE_WRITERS = {
    "csv": frame_output.write_csv,
    "json": frame_output.write_json,
    "jsonl": frame_output.write_json_lines,
    "parquet": frame_output.write_parquet,
}
TURTLE = "turtle"
_FORMAT_BY_ENDING = {
    ".csv": "csv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".ttl": TURTLE,
}
_OTHER_NAMES = {"nif": TURTLE, "rdf": TURTLE}


def choose_format(named: str | None, out: Path | None) -> str:
    """Choose the named format, else the one that the file's ending tells, else CSV."""
    if named:
        chosen = _OTHER_NAMES.get(named.lower(), named.lower())
        if chosen not in (*TABLE_WRITERS, TURTLE):
            raise unknown("format", chosen, [*TABLE_WRITERS, TURTLE, "table"])
        return chosen
    if out is None:
        return "csv"
    if out.suffix.lower() not in _FORMAT_BY_ENDING:
        raise InputError(
            f"{out}: end the name in one of {', '.join(_FORMAT_BY_ENDING)}, or give a format."
        )
    return _FORMAT_BY_ENDING[out.suffix.lower()]


def refuse_to_overwrite(out: Path | None, inputs: Iterable[Path]) -> None:
    """Refuse to write results over one of the files, in folders too, that they are made from."""
    if out is None or not out.is_file():
        return
    with collected_warnings():  # what a folder leaves out is reported when it is read
        files = [file for path in inputs for file in files_in(path)]
    if any(file.exists() and out.samefile(file) for file in files):
        raise InputError(f"{out} is one of the inputs. Write to another file.")


def write_scores(
    scoring: BatchScoring, lexicon: StoredLexicon, stream: BinaryIO, output_format: str
) -> None:
    """Write the results as they come."""
    if output_format != TURTLE:
        TABLE_WRITERS[output_format](scoring.frames(), stream)
        return
    writer = lexicon.graph.nif_writer(_recorded_options(scoring.scorer.options))
    stream.write(writer.header())
    first_row = 1
    for scores in scoring.text_scores():
        stream.write(writer.texts(scores, first_row))
        first_row += len(scores)


def _recorded_options(options: ScoringOptions) -> dict[str, object]:
    """Give the options that are set, with no path of the user's machine in them."""
    recorded = asdict(options)
    recorded["grammar"] = ", ".join(Path(name).name for name in options.grammar)
    if options.encoder and Path(options.encoder).is_dir():
        recorded["encoder"] = Path(options.encoder).resolve().name
    return {name: value for name, value in recorded.items() if value not in (None, "")}
