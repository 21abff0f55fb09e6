"""Lexicons of valence: VADER, SentiWordNet, Hu and Liu's lists, MPQA and SentiWS."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from affectkg.core.scales import FileRatings
from affectkg.core.terms import normalise
from affectkg.errors import InputError
from affectkg.formats.cells import dimension_name, without_bullet
from affectkg.formats.lexicons.file import LexiconFile
from affectkg.formats.lexicons.ratings import Rating, are_terms
from affectkg.formats.seeds.tables import HEADINGS

HU_LIU_BANNER = re.compile(r"^\W*;\s*Opinion Lexicon: (Positive|Negative)", re.I | re.M)
_POLE_IN_NAME = re.compile(r"(?<![a-z])(pos|neg)(?:itive|ative)?(?:words)?(?![a-z])")
_LIST_HEADING = re.compile(r"(positive|negative) (?:words|terms):?")
_TITLE_ABOVE_GAP = re.compile(r"\w\S* +\S.*\n[ \r]*\n")
_MPQA_VALENCES = {"weakneg": "negative", "weakpos": "positive", "both": "neutral"}
_MPQA_SUBJECTIVITIES = {"strongsubj": "1", "weaksubj": "0.5"}
_SENTIWS_TAGS = {"NN": "noun", "VVINF": "verb", "ADJX": "adjective", "ADV": "adverb"}


def read_vader(file: LexiconFile) -> Iterator[Rating]:
    """Read a term and its mean rating, which the raters' own ratings follow."""
    for (term, mean, *_), place in file.tabbed_lines(2):
        yield Rating(term, "valence", mean, place)


def read_sentiwordnet(file: LexiconFile) -> Iterator[Rating]:
    """Read each synset's positive score less its negative one."""
    for (pos, offset, positive, negative, *_), place in file.tabbed_lines(4):
        try:
            valence = f"{float(positive) - float(negative):g}"
        except ValueError:
            raise InputError(f"{place}: {positive!r} and {negative!r} must be numbers.") from None
        yield Rating("", "valence", valence, place, synset=f"{offset}-{pos}")


def is_word_list(file: LexiconFile) -> bool:
    """Tell whether a file has just a term on each line, and a pole in its name."""
    terms = [line for line in file.opening.splitlines() if not line.startswith(";")]
    if not _pole_of_list(file) or not are_terms(terms) or "," in terms[0]:
        return False
    if any(dimension_name(term) in HEADINGS for term in terms[:2]):
        return False  # it has a header, so it is a table
    return not any(re.search(r"[\s,]-?[\d.]+$", term) for term in terms[:3])


def read_word_list(file: LexiconFile) -> Iterator[Rating]:
    """Read a term on each line. Hu and Liu's banner, or else the file's name, gives the pole."""
    pole = _pole_of_list(file)
    if pole is None:
        raise InputError(f"{file.path}: put 'positive' or 'negative' in the name of the list.")
    lines = [(line.strip(), place) for line, place in file.lines()]
    banner = next((index for index, (line, _) in enumerate(lines) if line.startswith(";;;")), 0)
    terms = [(line, place) for line, place in lines[banner:] if not line.startswith(";")]
    heading = _LIST_HEADING.fullmatch(normalise(terms[0][0])) if terms else None
    if heading and heading[1] != pole:
        raise InputError(f"{terms[0][1]}: the heading contradicts the file's name. Correct one.")
    if not heading and not banner and _TITLE_ABOVE_GAP.match(file.text):
        raise InputError(
            f"{lines[0][1]}: {lines[0][0][:60]!r} can be a title or a term. Put '# ' before a "
            "title, or delete the empty line under a term."
        )
    for term, place in terms[1:] if heading else terms:
        if re.search(r"[\t,;]", term):
            raise InputError(f"{place}: {term[:60]!r} is not one term. Give each its own line.")
        yield Rating(without_bullet(term), "valence", pole, place)


def _pole_of_list(file: LexiconFile) -> str | None:
    if banner := HU_LIU_BANNER.search(file.opening):
        return banner[1].lower()
    poles = set(_POLE_IN_NAME.findall(file.path.stem.lower()))
    return {"pos": "positive", "neg": "negative"}[poles.pop()] if len(poles) == 1 else None


def read_mpqa(file: LexiconFile) -> Iterator[Rating]:
    """Read clues written as `type=weaksubj word1=dull pos1=adj priorpolarity=negative`."""
    for line, place in file.lines():
        fields = dict(part.split("=", 1) for part in line.lower().split() if "=" in part)
        polarity = fields.get("priorpolarity") or fields.get("polarity")
        subjectivity = _MPQA_SUBJECTIVITIES.get(fields.get("type", ""))
        if not (polarity and subjectivity and "word1" in fields):
            raise InputError(f"{place}: a clue needs type=, word1= and priorpolarity=.")
        term, pos = fields["word1"], fields.get("pos1", "").replace("anypos", "")
        yield Rating(term, "valence", _MPQA_VALENCES.get(polarity, polarity), place, pos)
        yield Rating(term, "subjectivity", subjectivity, place, pos)


def read_sentiws(file: LexiconFile) -> Iterator[Rating]:
    """Read `lemma|TAG` and its weight."""
    for (tagged, weight, *_), place in file.tabbed_lines(2):
        term, _, tag = tagged.partition("|")
        yield Rating(term, "valence", weight, place, _SENTIWS_TAGS.get(tag.upper(), tag))


def with_sentiws_forms(listing: FileRatings, file: LexiconFile) -> FileRatings:
    """Add the inflected forms that follow each weight."""
    forms: dict[str, set[str]] = defaultdict(set)
    for (tagged, _, *inflected), _ in file.tabbed_lines(2):
        term = normalise(tagged.partition("|")[0])
        forms[term] |= set(map(normalise, ",".join(inflected).split(","))) - {"", term}
    return replace(listing, forms=dict(forms))
