"""Taking in a lexicon that affectkg itself exported, triple for triple, under any name."""

import re
from collections.abc import Mapping, Sequence

import pyoxigraph as ox

from affectkg.core.reviews import Decision
from affectkg.errors import InputError, warn
from affectkg.rdf.iris import Iris
from affectkg.rdf.nodes import Node
from affectkg.rdf.reader import read_model
from affectkg.rdf.reviews import read_decision, review_triples
from affectkg.rdf.vocabulary import AKG, DCT, XSD, number, text
from affectkg.storage.hashing import require_valid, stamp_prefixes

_ROOT = re.compile(rf"^<([^>]*)> {re.escape(AKG.model)} ", re.MULTILINE)
_REWRITTEN = re.compile(rf'"([^"\n]*)"\^\^({re.escape(XSD.double)}|{re.escape(XSD.float)}) \.$')
_UNUSUAL_NUMBER = re.compile(r'[eE][-+]?\d+"\^|\.\d*0"\^|"[+.]|\."\^')


def is_own(ntriples: bytes) -> bool:
    """Tell whether N-Triples hold a lexicon in affectkg's own model."""
    return f"> {AKG.model} <".encode() in ntriples


def adopted(ntriples: bytes, name: str, source: str) -> tuple[list[str], list[str]]:
    """Give a lexicon's triples under a new name, and its dimensions."""
    content, names = ntriples.decode(), Iris(name)
    if len(roots := set(_ROOT.findall(content))) != 1:
        raise InputError(
            f"{source} holds {len(roots)} lexicons. Import one at a time, or restore a backup."
        )
    old, new = f"<{roots.pop()}", f"<{names.lexicon}"
    content = content.replace(f"{old}/", f"{new}/").replace(f"{old}>", f"{new}>")
    lines = content.split("\n")
    del content
    header = (f"{new}> {DCT.title} ", *stamp_prefixes(name))
    own = (f"{new}/", f"{new}>")
    if strangers := sum(bool(line) and not line.startswith(own) for line in lines):
        warn(
            f"{source}: left out {strangers:,} triples that are not about the lexicon's own nodes."
        )
    kept = {
        _canonical(line) + "\n"
        for line in lines
        if line.startswith(own) and not line.startswith(header)
    }
    kept.add(f"{header[0]}{text(name)} .\n")
    model = ox.Store()
    model.load(
        "".join(line for line in kept if line.startswith(f"<{names.model}")), ox.RdfFormat.N_TRIPLES
    )
    dimensions = read_model(Node(model, [ox.DefaultGraph()], names.model)).dimensions
    return sorted(kept), [dimension.name for dimension in dimensions]


def decisions_in(lines: Sequence[str], name: str) -> list[Decision]:
    """Read the reviews among a lexicon's triples, oldest first."""
    starts = _review_starts(name)
    own = [line for line in lines if line.startswith(starts)]
    require_valid(name, "".join(line for line in own if line.startswith(starts[0])))
    store = ox.Store()
    store.load("".join(own), ox.RdfFormat.N_TRIPLES)
    reviews = Node(store, [ox.DefaultGraph()], Iris(name).lexicon).nodes(AKG.review)
    return sorted(map(read_decision, reviews), key=lambda decision: decision.number)


def with_reviews(
    lines: Sequence[str], name: str, decisions: Sequence[Decision], numbers: Mapping[int, int]
) -> list[str]:
    """Put other reviews in the place of a lexicon's own, whose new `numbers` are given."""
    starts = _review_starts(name)
    lexicon = re.escape(Iris(name).lexicon)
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


def _canonical(line: str) -> str:
    """Spell a number as the store will, since other tools write 0.5 as 5e-01."""
    if (
        line.endswith("> .")
        and _UNUSUAL_NUMBER.search(line, len(line) - 70)
        and (found := _REWRITTEN.search(line))
    ):
        try:
            return f"{line[: found.start()]}{number(float(found[1]), found[2])} ."
        except ValueError:
            return line  # the shapes will refuse it
    return line
