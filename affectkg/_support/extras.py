"""Libraries that not every install has, and what to tell the user who lacks one."""

from importlib.util import find_spec

from affectkg.errors import ResourceError

_HOW_TO_GET = {
    "distributed": 'It is a part of Dask. In a checkout of affectkg, run: pip install ".[dask]"',
    "gensim": "It has no release for Python 3.14 yet, so install affectkg on Python 3.11 to 3.13.",
    "sklearn": 'In a checkout of affectkg, run: pip install ".[sklearn]"',
}


def require(library: str, purpose: str) -> None:
    """Stop with advice unless a library is installed. `purpose` starts the message."""
    if find_spec(library) is None:
        raise ResourceError(f"{purpose} needs {library}. {_HOW_TO_GET[library]}")
