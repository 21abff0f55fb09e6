"""Rating and explaining what a lexicon does not store, without replaying its run each time.

The first look-up replays the run over all words, and keeps in the cache what later ones need: each
word's scores, and the products with all vectors. A word of the wordnet is then read from a table.
Any other term goes through the same code as in a whole replay, which finds its products done.
"""

import functools
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from affectkg import resources
from affectkg._support.memo import Memo
from affectkg._support.progress import progress
from affectkg._version import __version__
from affectkg.core.provenance import Run
from affectkg.core.terms import Key
from affectkg.expansion.word_scores import WordScores, save_word_scores
from affectkg.lexicons import caches
from affectkg.lexicons.stored import StoredLexicon
from affectkg.resources.cache import is_complete

if TYPE_CHECKING:
    from affectkg.core.ratings import Ratings
    from affectkg.expansion.replayed_entries import ReplayedEntry

_FORMAT = 1
_FOLDERS_KEPT = {"ratings": 16, "traces": 8, "senses": 8}
"""The last used, of all lexicons. They take a few MB a dimension, and traces 0.5 MB a seed."""


class CachedReplay:
    """A stored lexicon's run. The run itself is read only if the cache cannot answer."""

    def __init__(self, lexicon: StoredLexicon, read_run: Callable[[], Run | None]) -> None:
        self._lexicon = lexicon
        self._read_run = read_run

    def rate(self, keys: Sequence[Key]) -> list[dict[str, float]] | None:
        """Rate as `replaying.rate` does. Gives None if there is no run."""
        rated: dict[Key, dict[str, float] | None] = {}
        if self._ratings:
            table = WordScores(self._ratings)
            rated = {(term, synset): table.scores(term) for term, synset in keys if not synset}
        if others := [key for key in keys if not rated.get(key)]:
            if self._run is None:
                return None

            from affectkg.expansion import replaying

            scores = replaying.rate(self._lexicon.model, self._run, others, memo=self._memo())
            rated.update(zip(others, scores, strict=True))
        return [rated[key] or {} for key in keys]

    def rate_everything(self) -> "Ratings | None":
        """Rate every word and sense, if there is a run. Scoring needs that after each review."""
        from affectkg.core.ratings import Ratings

        if folder := self._folder("senses", self._save_senses):
            return Ratings.load(folder)
        if self._run is None:
            return None

        from affectkg.expansion import replaying

        return replaying.rate_everything(self._lexicon.model, self._run)

    def entry(self, key: Key) -> "ReplayedEntry | None":
        """Make the entry that the run would, if there is a run and it can place the term."""
        from affectkg.expansion.replayed_entries import can_prepare, prepared_entry, replay_entry

        model, run = self._lexicon.model, self._run
        if run is None:
            return None
        if can_prepare(run) and (traces := self._folder("traces", self._save_traces)):
            return prepared_entry(model, run, key, self._memo(traces))
        return replay_entry(model, run, key, memo=self._memo())

    @functools.cached_property
    def _run(self) -> Run | None:
        return self._read_run()

    @functools.cached_property
    def _ratings(self) -> Path | None:
        return self._folder("ratings", self._save_ratings)

    def _memo(self, traces: Path | None = None, *, is_filling: bool = False) -> Memo:
        return Memo(*filter(None, [self._ratings, traces]), is_filling=is_filling)

    def _folder(self, kind: str, save: Callable[[Run, Path], None]) -> Path | None:
        """Give a folder of the cache, which is filled first if need be and if it can be."""
        key = self._key(kind)
        if not self._has_own_vectors():  # others stand in, and what they give is not to be kept
            return None
        if is_complete(key):
            folder = resources.cache_folder() / key
            with suppress(OSError):  # the cache may be read-only
                os.utime(folder)  # so that it is the last to be pruned
            return folder
        run = self._run
        if run is None:
            return None

        def build(folder: Path) -> None:
            caches.keep_newest(kind, _FOLDERS_KEPT[kind])
            with progress(f"Preparing the {kind} of words that {self._lexicon} lacks (once)"):
                save(run, folder)

        try:
            return resources.cached(key, build)
        except OSError:  # the cache is read-only or full
            return None

    def _has_own_vectors(self) -> bool:
        default = resources.resource("vectors").record.key
        used = [record.key for record in self._lexicon.resources if record.name == "vectors"]
        return all(key == default or is_complete(key) for key in used)

    def _key(self, kind: str) -> str:
        version = self._lexicon.version
        # Reviews leave a run as it is, but an import's run is made from its values.
        content = version.first_hash if self._lexicon.is_computed else version.content_hash
        return f"{caches.cache_prefix(content)}{kind}-{_FORMAT}-{__version__}"

    def _save_ratings(self, run: Run, folder: Path) -> None:
        from affectkg.expansion import replaying

        model = self._lexicon.model
        rater = replaying.replayed(model, run, memo=Memo(folder, is_filling=True))
        columns = {name: words for name, _, words in replaying.score_columns_of(rater, model)}
        is_default = rater.knowledge.wordnet.record == resources.resource("wordnet").record
        save_word_scores(folder, rater.inventory.terms, columns, is_default_wordnet=is_default)

    def _save_senses(self, run: Run, folder: Path) -> None:
        from affectkg.expansion import replaying

        replaying.rate_everything(self._lexicon.model, run).save(folder)

    def _save_traces(self, run: Run, folder: Path) -> None:
        from affectkg.expansion.replayed_entries import prepare_entries

        prepare_entries(self._lexicon.model, run, self._memo(folder, is_filling=True))
