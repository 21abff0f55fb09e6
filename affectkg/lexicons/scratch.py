"""Reading a lexicon as a stored one, without putting it into the user's store."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from affectkg.core.lexicon import Lexicon
from affectkg.lexicons import caches
from affectkg.lexicons.stored import StoredLexicon
from affectkg.storage.database import Database


@contextmanager
def temporarily_stored(lexicon: Lexicon) -> Iterator[StoredLexicon]:
    """Store a lexicon in a temporary folder. Nothing of it is left there or in the cache."""
    with tempfile.TemporaryDirectory() as folder:
        database = Database(Path(folder))
        version = database.add("trial", lexicon)
        try:
            yield StoredLexicon(database.snapshot(), version)
        finally:
            caches.forget(version)
