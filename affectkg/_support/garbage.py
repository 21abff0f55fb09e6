"""Tuning the garbage collector, in processes that are ours alone."""

import gc


def collect_garbage_rarely() -> None:
    """A lexicon is millions of small objects, and none is garbage, so walking them is wasted."""
    gc.set_threshold(200_000)
