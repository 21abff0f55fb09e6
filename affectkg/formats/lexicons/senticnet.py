"""SenticNet's tables and Python files, and those of its translations, BabelSenticNet."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from affectkg.core.scales import FileRatings
from affectkg.errors import InputError
from affectkg.formats.lexicons.file import LexiconFile
from affectkg.formats.lexicons.ratings import Rating

SENTICNET_TO_HOURGLASS = {
    "introspection": "pleasantness",
    "temper": "attention",
    "attitude": "aptitude",
    "sensitivity": "sensitivity",
}
"""The mapping of Weichselbraun et al. (2021), from the revisited Hourglass to the first."""
TABLE_HEADER = re.compile(
    r"^[ \t]*(CONCEPT\s+POLARITY\s+INTENSITY|POLARITY\s+CONCEPT)[ \t]*$", re.I | re.M
)
_FIRST_ORDER = ["pleasantness", "attention", "sensitivity", "aptitude"]
_REVISITED_ORDER = ["introspection", "temper", "attitude", "sensitivity"]
_REVISITED_MOOD = re.compile(r"#(eagerness|calmness|pleasantness)\b")
_CONCEPT = re.compile(r"senticnet\[(u?['\"].*?['\"])\] ?= ?(\[.*\])")
_TRANSLATED_ROW = re.compile(r"\] ?= ?\[-?\d")  # the English files quote their numbers
_LANGUAGE_IN_NAME = re.compile(r"(?:senticnet|data)[_-]([a-z]{2})\b")
# BabelSenticNet names its files by language or by country. Codes that could be either, such as
# "my" and "si", are left out.
_LANGUAGE_CODES = "ar bg de en es fa fi fr he hi hr hu id it lt lv ms nl no pl pt ro ru sk th tr ur"
_LANGUAGES = {code: code for code in _LANGUAGE_CODES.split()} | {
    **{"cn": "zh", "cz": "cs", "dk": "da", "gr": "el"},
    **{"jp": "ja", "kr": "ko", "ua": "uk", "vn": "vi"},
}
_POLARITY = 6
"""Where a concept's polarity stands, after four values and two moods. A label may come first."""
_COMMENT_CHARACTERS = 2000


def read_table(file: LexiconFile) -> Iterator[Rating]:
    """Read a concept with its pole and intensity or, in a translation, a pole and its concept."""
    lines = dropwhile(lambda found: not TABLE_HEADER.match(found[0]), file.lines())
    header, _ = next(lines, ("", ""))
    pole_is_first = header.strip().upper().startswith("POLARITY")
    for line, place in lines:
        first, *rest = line.split()
        if TABLE_HEADER.match(line):
            continue
        if pole_is_first:
            yield Rating(" ".join(rest), "valence", first, place)
        else:
            yield Rating(" ".join([first, *rest[:-2]]), "valence", line.split()[-1], place)


def read_module(file: LexiconFile) -> Iterator[Rating]:
    """Read a Python file without running it."""
    order = _dimension_order(file)
    renamed = {} if file.columns else {old: new for new, old in SENTICNET_TO_HOURGLASS.items()}
    for line, place in file.lines():
        if line.lstrip().startswith("senticnet["):
            term, cells = _concept(line.strip(), place)
            for name, cell in zip(order, cells, strict=False):
                yield Rating(term, renamed.get(name, name), cell, place)
            if file.columns:  # the polarity is no part of the Hourglass, so it has to be asked for
                is_label = cells[_POLARITY] in ("positive", "negative")
                polarity = cells[_POLARITY : _POLARITY + 2][-1] if is_label else cells[_POLARITY]
                yield Rating(term, "polarity", polarity, place)


def with_language(listing: FileRatings, file: LexiconFile) -> FileRatings:
    """Take a translation's language from its file's name, since nothing else states it."""
    if named := _LANGUAGE_IN_NAME.search(file.path.name.lower()):
        return replace(listing, language=_LANGUAGES.get(named[1], "und"))
    header = TABLE_HEADER.search(file.opening)
    has_pole_first = header and header[1].upper().startswith("POLARITY")
    if has_pole_first or _TRANSLATED_ROW.search(file.opening):
        return replace(listing, language="und")
    return listing


def _dimension_order(file: LexiconFile) -> list[str]:
    """Follow the comment that names the values. Without it, the moods tell the release."""
    names = "|".join(_FIRST_ORDER + _REVISITED_ORDER)
    stated = re.findall(rf"({names})_value", file.text[:_COMMENT_CHARACTERS])
    if len(stated) == len(_FIRST_ORDER):
        return stated
    return _REVISITED_ORDER if _REVISITED_MOOD.search(file.opening) else _FIRST_ORDER


def _concept(line: str, place: str) -> tuple[str, list[str]]:
    fault = InputError(f"{place}: the line is not a concept with its values.")
    if not (found := _CONCEPT.fullmatch(line)):
        raise fault
    try:
        term, cells = ast.literal_eval(found[1]), list(ast.literal_eval(found[2]))
    except (MemoryError, RecursionError, SyntaxError, TypeError, ValueError):
        raise fault from None
    if len(cells) <= _POLARITY:
        raise fault
    return str(term), list(map(str, cells))
