"""Taking in a lexicon that affectkg itself exported, triple for triple, under any name."""

import re

import pyoxigraph as ox

from affectkg.errors import InputError, warn
from affectkg.graph.content import stamp_prefixes
from affectkg.graph.iris import Iris
from affectkg.graph.nodes import Node
from affectkg.graph.reader import read_model
from affectkg.graph.vocabulary import AKG, DCT, XSD, number, text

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
