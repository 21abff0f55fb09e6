"""The formats that lexicons are imported from: how each is recognised, and what reads it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from affectkg.core.provenance import UNSTATED_LICENCE
from affectkg.core.scales import FileRatings, Scale
from affectkg.errors import InputError
from affectkg.formats.lexicons import dictionaries, emotions, mappings, senticnet, sentiment
from affectkg.formats.lexicons.file import LexiconFile, UnknownFormatError
from affectkg.formats.lexicons.ratings import EMOTIONS, Rating, rating_table
from affectkg.formats.lexicons.tables import read_table

Recogniser = Callable[[LexiconFile], object]
"""Gives something true for a file that is in a format."""
_NUMBER = r"[-+]?\d*[.,]?\d+(?:e[-+]?\d+)?"
_CELL = r"[^\t\n]+"
_TITLE = r"(?:[^\t\n]*\n)*"
_NRC_CATEGORY = f"(?:{'|'.join(EMOTIONS)}|anticip|negative|positive)"


@dataclass(frozen=True)
class Format:
    """A format, and what is known of every lexicon in it. `FileRatings` explains most fields."""

    fits: Recogniser
    read: Callable[[LexiconFile], Iterable[Rating]]
    complete: Callable[[FileRatings, LexiconFile], FileRatings] = lambda listing, _file: listing
    """Adds what the file says besides its ratings."""
    scales: Mapping[str, Scale] = field(default_factory=dict)
    title: str | None = None
    licence: str = UNSTATED_LICENCE
    language: str = "en"
    sparse: bool = False
    encoding: str | None = None
    """The encoding that it is published in, if that is not UTF-8."""


def _opens_with(pattern: str) -> Recogniser:
    return lambda file: re.match(pattern, file.opening, re.IGNORECASE)


def _has_columns(*names: str) -> Recogniser:
    return lambda file: file.header_with(*names) is not None


def _is_yaml(file: LexiconFile) -> object:
    opens_a_list = _opens_with(r"(?:---\n)?(?:[^\t\n]+:\n)*[^\t\n]+:(?: \[|\n *- )")
    return file.path.suffix.lower() in (".yml", ".yaml") or opens_a_list(file)


# The first that fits is taken. Those known by their columns come last, as they parse a table.
FORMATS = {
    "vader": Format(
        _opens_with(rf"{_TITLE}{_CELL}\t *{_NUMBER} *\t *{_NUMBER} *\t *\["),
        sentiment.read_vader,
        scales={"valence": Scale(-4, 0, 4)},
    ),
    "sentiwordnet": Format(
        _opens_with(rf"{_TITLE}[nvar]\t\d{{4,8}}\t{_NUMBER}\t{_NUMBER}\t"),
        sentiment.read_sentiwordnet,
        title="SentiWordNet",
        licence="https://creativecommons.org/licenses/by-sa/4.0/",
        sparse=True,
    ),
    "hu-liu": Format(
        lambda file: sentiment.HU_LIU_BANNER.search(file.opening),
        sentiment.read_word_list,
        title="Hu and Liu's Opinion Lexicon",
        encoding="latin-1",
    ),
    "mpqa": Format(
        _opens_with(r"\s*type=(?:weak|strong)subj\s"),
        sentiment.read_mpqa,
        title="MPQA Subjectivity Lexicon",
    ),
    "sentiws": Format(
        _opens_with(rf"{_TITLE}{_CELL}\|(?:NN|VVINF|ADJX|ADV) *\t"),
        sentiment.read_sentiws,
        sentiment.with_sentiws_forms,
        title="SentiWS",
        language="de",
    ),
    "nrc-senses": Format(
        _opens_with(rf'{_TITLE}[^\t\n"]+--[^\t\n]*\t{_NRC_CATEGORY}\t[01]\n'),
        emotions.read_nrc_senses,
        sparse=True,
    ),
    "nrc": Format(
        _opens_with(
            rf"{_TITLE}(?:word\temotion\temotion-intensity-score\n)?"
            rf'(?:[^\t\n"]+\t{_NRC_CATEGORY}\t[01](?:\.\d+)?\n){{2}}'
        ),
        emotions.read_nrc,
        sparse=True,
    ),
    "nrc-vad": Format(
        _opens_with(
            rf"{_TITLE}(?:(?:word|term)\tvalence\tarousal\tdominance\n)?"
            rf"(?:{_CELL}(?:\t-?[01]\.\d{{3}}){{3}}\n){{2}}"
        ),
        emotions.read_nrc_vad,
        emotions.with_nrc_vad_scale,
    ),
    "senticnet": Format(
        lambda file: senticnet.TABLE_HEADER.search(file.opening),
        senticnet.read_table,
        senticnet.with_language,
        title="SenticNet",
    ),
    "senticnet-python": Format(
        _opens_with(r"(?:#.*\n)*senticnet ?= ?\{\}"),
        senticnet.read_module,
        senticnet.with_language,
        title="SenticNet",
        sparse=True,
    ),
    "dic": Format(_opens_with(r"\s*%\n"), dictionaries.read_dic),
    "wordstat": Format(
        _opens_with(r"(?:.*\n){1,10}?[\t ]+\S.* \([\d.,]+\)\n"), dictionaries.read_wordstat
    ),
    "json": Format(
        _opens_with(r"\s*(?:\{|\[\s*[\[{\"])"), mappings.read_json, mappings.with_json_credits
    ),
    "yaml": Format(_is_yaml, mappings.read_yaml),
    "word-list": Format(sentiment.is_word_list, sentiment.read_word_list),
    "dicx": Format(_has_columns("dicterm"), dictionaries.read_dicx),
    "inquirer": Format(
        _has_columns(*dictionaries.INQUIRER_COLUMNS),
        dictionaries.read_inquirer,
        title="General Inquirer",
        sparse=True,
    ),
    "loughran-mcdonald": Format(
        _has_columns(*dictionaries.LOUGHRAN_MCDONALD_COLUMNS),
        dictionaries.read_loughran_mcdonald,
        title="Loughran-McDonald Master Dictionary",
    ),
    "depechemood": Format(
        _has_columns(*emotions.DEPECHEMOOD_COLUMNS),
        emotions.read_depechemood,
        title="DepecheMood",
        sparse=True,
    ),
}
INPUT_FORMATS = ("table", "rdf", *FORMATS)
"""A file that fits no format is tried as a plain table. RDF is read in `rdf/`."""
_KNOWN_FORMATS = f"The known formats are: {', '.join(INPUT_FORMATS)}."


def read_lexicon(file: LexiconFile) -> FileRatings:
    """Read a file in the format that is given, or else the one that its content shows."""
    try:
        file = _in_published_encoding(file)
        name = file.format or _recognise(file)
        if name == "table":
            return read_table(file)
        kind = FORMATS[name]
        table = rating_table(kind.read(file), file.columns, language=file.language)
    except UnknownFormatError as error:
        raise unknown_format(str(file.path), str(error)) from error
    listing = FileRatings(
        table,
        name,
        kind.scales,
        title=kind.title,
        licence=kind.licence,
        language=kind.language,
        sparse=kind.sparse,
    )
    return kind.complete(listing, file)


def unknown_format(source: str, reason: str) -> InputError:
    """Make the error for a file that is in none of the formats."""
    return InputError(f"{source}: its format is unknown. {reason} {_KNOWN_FORMATS}")


def _recognise(file: LexiconFile) -> str:
    try:
        if re.match(r"\s*<[?!\w][^\t\n]*>", file.opening):
            raise UnknownFormatError("It is XML or HTML, and not RDF.")
        return next((name for name, kind in FORMATS.items() if kind.fits(file)), "table")
    except InputError as error:
        if file.is_workbook or isinstance(error, UnknownFormatError):
            raise
        raise InputError(
            f"{error} If it is not a table, its format is unknown. {_KNOWN_FORMATS}"
        ) from error


def _in_published_encoding(file: LexiconFile) -> LexiconFile:
    """Use a format's own encoding for a file that cannot be read without one."""
    if file.encoding or file.has_text:
        return file
    for kind in FORMATS.values():
        published = replace(file, encoding=kind.encoding)
        if kind.encoding and published.has_text and kind.fits(published):
            return published
    return file
