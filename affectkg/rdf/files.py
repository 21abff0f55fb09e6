"""Reading RDF files. No context, entity or import is ever fetched."""

import codecs
import io
import json
import re
from pathlib import Path

import pyoxigraph as ox

from affectkg.errors import InputError
from affectkg.formats.packed import MAX_UNPACKED

_ENTITY = re.compile(rb"<!ENTITY[^>]*")
_LONGEST_ENTITY = 500


def rdf_format(path: Path) -> ox.RdfFormat | None:
    """Tell a file's RDF syntax by its ending, if it has one."""
    suffix = path.suffix.lower()
    if suffix in (".txt", ".json"):  # pyoxigraph claims these, but they are seldom RDF
        return None
    if suffix == ".owl":
        return ox.RdfFormat.RDF_XML
    return ox.RdfFormat.from_extension(suffix[1:])


def read_rdf(path: Path) -> bytes:
    """Read an RDF file as N-Triples, with all of its graphs merged."""
    syntax = ox.RdfFormat.JSON_LD if path.suffix.lower() == ".json" else rdf_format(path)
    if syntax is None:
        raise InputError(f"{path}: name an RDF file .ttl, .nt, .trig, .nq, .jsonld or .rdf.")
    if path.stat().st_size > MAX_UNPACKED:
        raise InputError(f"{path} is larger than the limit of {MAX_UNPACKED // 10**6:,} MB.")
    ntriples = io.BytesIO()
    try:
        _refuse_explosive(path, syntax)
        with path.open("rb") as stream:
            if stream.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
                stream.seek(0)
            quads = ox.parse(stream, syntax, base_iri=f"file:///{path.suffix[1:]}")
            triples = (quad.triple for quad in quads) if syntax.supports_datasets else quads
            ox.serialize(triples, ntriples, ox.RdfFormat.N_TRIPLES)
        return ntriples.getvalue()
    except (SyntaxError, ValueError) as error:
        raise InputError(
            f"{path} is not valid {syntax.name}: {getattr(error, 'msg', error)}"
        ) from error


def _refuse_explosive(path: Path, syntax: ox.RdfFormat) -> None:
    """Refuse what would make the parser's memory or stack explode."""
    if syntax == ox.RdfFormat.RDF_XML:
        entities = _ENTITY.findall(path.read_bytes())
        if any(b"&" in entity or len(entity) > _LONGEST_ENTITY for entity in entities):
            raise InputError(
                f"{path} has XML entities that are nested or very long. Write them out."
            )
    elif syntax == ox.RdfFormat.JSON_LD:
        try:
            # The hook spares building the objects.
            json.loads(path.read_bytes(), object_pairs_hook=len)
        except RecursionError:
            raise InputError(f"{path} is nested too deeply.") from None
