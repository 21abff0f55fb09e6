"""Where the ontology, shapes, queries and data that ship with the package are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the four folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
ONTOLOGY = _ROOT / "ontology"
QUERIES = _ROOT / "queries"
SHAPES = _ROOT / "shapes" / "lexicon.ttl"


def word_list(name: str) -> list[str]:
    """Read a list from `data/`: one item a line, with `#` comments."""
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
