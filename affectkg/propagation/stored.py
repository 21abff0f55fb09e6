"""Setting a stored propagation up again, to rate with it or to repeat it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from affectkg import resources
from affectkg._support.memo import Memo
from affectkg.core.lexicon import Lexicon
from affectkg.core.version import Version
from affectkg.knowledge.run_inputs import recorded_knowledge
from affectkg.lexicons.caches import cache_prefix
from affectkg.lexicons.stored import StoredLexicon
from affectkg.propagation.assembly import assemble
from affectkg.propagation.learned import Learned
from affectkg.propagation.method import Propagation
from affectkg.propagation.rater import PropagationRater
from affectkg.propagation.word_table import table_key


def rater_of(lexicon: StoredLexicon) -> PropagationRater:
    """Give what rates anything as the lexicon's run did. It learns anew if the cache lost that."""
    propagation = _set_up(lexicon)
    folder = resources.cached(
        _cache_key(lexicon.version), lambda target: _save(propagation, propagation.learn(), target)
    )
    rater = PropagationRater(propagation, Learned.load(folder), Memo(folder))
    with suppress(OSError):  # the cache may be read-only, and the table only saves time
        resources.cached(table_key(lexicon.version), rater.save_word_table)
    return rater


def repeat_propagation(lexicon: StoredLexicon) -> Lexicon:
    """Make the lexicon again from its labels and the record of its run, without its reviews."""
    propagation = _set_up(lexicon)
    entries = assemble(propagation, propagation.learn())
    run = replace(lexicon.run, labels=tuple(propagation.labels))
    return Lexicon(lexicon.model, run, entries, propagation.knowledge.wordnet.language)


def cache_learned(version: Version, propagation: Propagation, learned: Learned) -> None:
    """Keep what a run learned, so that `rater_of` need not learn it again, and its words."""
    resources.cached(_cache_key(version), lambda target: _save(propagation, learned, target))
    rater = PropagationRater(propagation, learned, Memo())
    resources.cached(table_key(version), rater.save_word_table)


def _save(propagation: Propagation, learned: Learned, folder: Path) -> None:
    learned.save(folder)
    if propagation.knowledge.places_terms:
        PropagationRater(propagation, learned, Memo(folder, is_filling=True)).outside_regression()


def _set_up(lexicon: StoredLexicon) -> Propagation:
    return Propagation(
        lexicon.method, lexicon.model, lexicon.labels(), recorded_knowledge(lexicon.resources)
    )


def _cache_key(version: Version) -> str:
    return f"{cache_prefix(version.first_hash)}learned"
