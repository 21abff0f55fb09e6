"""Reading the addresses at which a server is asked for linked data."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from affectkg.rdf import iris

_ADDRESS = re.compile(
    r"""
    (?P<path>
        (?P<name>[^/]+?) (?:@(?P<at>\d+))?
        (?: /version/(?P<number>\d+) (?:/(?P<dump>dump\.\w+\.gz))? | /.+? )??
    )
    (?:\.(?P<ending>ttl|jsonld|nt|rdf|html))?
    /?
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class DataAddress:
    """What follows the base in a request, such as `airline/entry/friendly.ttl`."""

    name: str
    """The lexicon's."""
    number: str | None
    """The version's, if the address is that of a version or of its dump, or has `NAME@N`."""
    dump: str | None
    path: str
    """All of it but the ending and any `@N`."""
    ending: str | None

    @classmethod
    def parse(cls, raw_path: str) -> "DataAddress | None":
        """Read an address that still has its percent escapes."""
        match = _ADDRESS.fullmatch(raw_path)
        if match is None:
            return None
        name = iris.unsegment(match["name"])
        path = match["path"].replace(f"@{match['at']}", "", 1) if match["at"] else match["path"]
        return cls(name, match["number"] or match["at"], match["dump"], path, match["ending"])

    def readings(self) -> list[tuple[str, str | None]]:
        """List the stored IRIs that it may mean, each with the ending that is left over."""
        readings = [(iri, self.ending) for iri in _spellings(self.path)]
        if self.ending:  # a term such as "index.html", with its dot unescaped
            readings += [(iri, None) for iri in _spellings(f"{self.path}.{self.ending}")]
        return readings


def _spellings(path: str) -> list[str]:
    """Clients differ in what they escape, so "_" may be a space, as in IRIs, or an underscore."""
    return [
        iris.BASE + "/".join(iris.segment(unescape(part)) for part in path.split("/"))
        for unescape in (iris.unsegment, unquote)
    ]
