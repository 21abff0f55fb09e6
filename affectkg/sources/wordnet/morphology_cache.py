"""The default wordnet's morphology, in the cache. It loads sooner than the wordnet's tables do."""

import json
from collections.abc import Callable
from pathlib import Path

from affectkg import resources
from affectkg.sources.wordnet.morphology import Morphology, WordLists

_loaded: dict[str, Morphology] = {}


def cached_morphology(wordnet_key: str, make_lists: Callable[[], WordLists]) -> Morphology:
    """Load a wordnet's morphology once. Its lists are made only if the cache lacks them."""

    def save(folder: Path) -> None:
        (folder / "lists.json").write_text(json.dumps(make_lists()))

    if wordnet_key not in _loaded:
        try:
            folder = resources.cached(f"morphology+{wordnet_key}", save)
            lists = json.loads((folder / "lists.json").read_bytes())
        except OSError:  # the cache is read-only or full
            lists = make_lists()
        _loaded[wordnet_key] = Morphology(*lists)
    return _loaded[wordnet_key]
