"""Taking in a lexicon that affectkg itself exported, triple for triple, under any name."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence

from affectkg.core.reviews import Decision
from affectkg.errors import InputError, warn
from affectkg.rdf import triples
from affectkg.rdf.iris import Iris
from affectkg.rdf.nodes import Node
from affectkg.rdf.reader import read_model
from affectkg.rdf.reviews import read_decisions, review_triples
from affectkg.rdf.stamps import stamp_prefixes
from affectkg.rdf.upgrading import upgraded_lines
from affectkg.rdf.validation import require_valid
from affectkg.rdf.vocabulary import AKG, DCT, XSD, exact_number, number, text

_LEXICON_IRI = re.compile(rf"^<([^>]*)> {re.escape(AKG.model)} ".encode(), re.MULTILINE)
_REAL_NUMBER = re.compile(rf'"([^"\n]*)"\^\^({re.escape(XSD.double)}|{re.escape(XSD.float)}) \.$')
# An exponent, a trailing zero, a leading plus or point, a trailing point, or Python's "nan".
_UNUSUAL_NUMBER = re.compile(r'[eE][-+]?\d+"\^|\.\d*0"\^|"[+.]|\."\^|"nan"')
_UTC_AS_OFFSET = f'+00:00"^^{XSD.dateTime} .'
_BYTES_AT_ONCE = 2**22
_NUMBER_WIDTH = 70  # characters at the end of a line, which hold a number and its datatype


def is_own(ntriples: bytes) -> bool:
    """Tell whether N-Triples hold a lexicon in affectkg's own model."""
    return f"> {AKG.model} <".encode() in ntriples


def adopted(ntriples: bytes, name: str, source: str) -> tuple[list[str], list[str]]:
    """Give a lexicon's triples under a new name and in today's data model, and its dimensions."""
    names = Iris(name)
    lexicon = f"<{names.lexicon}>"
    own = (f"<{names.lexicon}/", lexicon)
    title_and_stamp = (f"{lexicon} {DCT.title} ", *stamp_prefixes(name))
    kept = set()
    foreign = 0
    for line in _moved_lines(ntriples, names.lexicon, source):
        if not line.startswith(own):
            foreign += 1
        elif not line.startswith(title_and_stamp):
            kept.add(_with_canonical_literal(line) + "\n")
    if foreign:
        warn(f"{source}: left out {foreign:,} triples that are not about the lexicon's own nodes.")
    kept.add(triples.line(lexicon, DCT.title, text(name)))
    lines = list(kept)
    kept.clear()  # so that an upgrade can let go of each old line
    lines = upgraded_lines(name, lines)
    model_lines = (line for line in lines if line.startswith(f"<{names.model}"))
    model = read_model(Node.from_lines(model_lines, names.model))
    return lines, [dimension.name for dimension in model.dimensions]


def _moved_lines(ntriples: bytes, lexicon: str, source: str) -> Iterator[str]:
    """Move the IRIs of the one lexicon in some N-Triples under another lexicon's IRI."""
    found = set(_LEXICON_IRI.findall(ntriples))
    if len(found) != 1:
        raise InputError(
            f"{source} holds {len(found)} lexicons. Import one at a time, or restore a backup."
        )
    old = found.pop().decode()
    stream = io.BytesIO(ntriples)
    while lines := stream.readlines(_BYTES_AT_ONCE):
        piece = b"".join(lines).decode().removesuffix("\n")
        moved = piece.replace(f"<{old}/", f"<{lexicon}/").replace(f"<{old}>", f"<{lexicon}>")
        yield from moved.split("\n")


def decisions_in(lines: Sequence[str], name: str) -> list[Decision]:
    """Read the reviews among a lexicon's triples, oldest first."""
    describing, listing = _review_starts(name)
    own = [line for line in lines if line.startswith((describing, listing))]
    require_valid(name, "".join(line for line in own if line.startswith(describing)))
    return read_decisions(Node.from_lines(own, Iris(name).lexicon))


def with_reviews(
    lines: Sequence[str], name: str, decisions: Sequence[Decision], numbers: Mapping[int, int]
) -> list[str]:
    """Put other reviews in the place of a lexicon's own, whose new `numbers` are given."""
    starts = _review_starts(name)
    lexicon = re.escape(Iris(name).lexicon)
    # A review's number is in its own IRI, and in that of a seed that it made.
    mention = re.compile(rf"(<{lexicon}/(?:review/|seed/[^/>]+/[^>]+/review_))([0-9]+)(?=[>#/])")

    def renumbered(found: re.Match[str]) -> str:
        return f"{found[1]}{numbers.get(int(found[2]), found[2])}"

    others = (line for line in lines if not line.startswith(starts))
    kept = [mention.sub(renumbered, line) if "/review" in line else line for line in others]
    return kept + review_triples(name, decisions)


def _review_starts(name: str) -> tuple[str, str]:
    """Give how the lines about reviews start, and those that list them."""
    lexicon = Iris(name).lexicon
    return f"<{lexicon}/review/", f"<{lexicon}> {AKG.review} "


def _with_canonical_literal(line: str) -> str:
    """Spell a number or a time as the store will, since other tools write 0.5 as 5e-01."""
    if line.endswith(_UTC_AS_OFFSET):
        return f'{line.removesuffix(_UTC_AS_OFFSET)}Z"^^{XSD.dateTime} .'
    if not (line.endswith("> .") and _UNUSUAL_NUMBER.search(line, len(line) - _NUMBER_WIDTH)):
        return line  # as nearly all are, so the test is a quick one
    found = _REAL_NUMBER.search(line)
    if not found:
        return line
    digits, datatype = found.groups()
    try:
        value = float(digits)
    except ValueError:
        return line  # the shapes will refuse it
    # A double may be a user's own, which is stored without rounding.
    spelt = exact_number(value) if datatype == XSD.double else number(value, datatype)
    return f"{line[: found.start()]}{spelt} ."
