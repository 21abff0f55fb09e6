"""Reviews that steered an expansion, and were then taken back.

Such a review has shaped the values of other words too, so the expansion is repeated without it.
"""

from collections.abc import Callable, Sequence

from affectkg._support.progress import note
from affectkg.core.lexicon import Lexicon
from affectkg.core.model import Model
from affectkg.core.provenance import Run
from affectkg.core.reviews import Decision, blocked_edges, in_force, lifted_rejections
from affectkg.errors import ResourceError

RepeatExpansion = Callable[[Model, Run, Sequence[Decision]], Lexicon]
"""Repeats a run, steered by the given decisions in place of its own. `expansion` provides it."""


def steering_reviews(run: Run) -> set[int]:
    """Give the numbers of the reviews that steered a run, as seeds or as blocked edges."""
    return {seed.review for seed in run.seeds if seed.review} | run.blocked.keys()


def withdrawn_reviews(run: Run, log: Sequence[Decision]) -> set[int]:
    """Give the numbers of the reviews that steered a run, and that the log no longer upholds."""
    lifted = lifted_rejections(log)
    blocked = blocked_edges(log)
    # A number alone would not do: a lexicon that is removed and made again starts from 1.
    terms = {decision.number: decision.term for decision in in_force(log)}
    seeds = {
        seed.review
        for seed in run.seeds
        if seed.review
        and (terms.get(seed.review) != seed.term or (seed.review, seed.dimension) in lifted)
    }
    return seeds | {number for number, edge in run.blocked.items() if blocked.get(number) != edge}


def repeat_without(
    withdrawn: set[int], model: Model, run: Run, log: Sequence[Decision], *, repeat: RepeatExpansion
) -> Lexicon:
    """Repeat an expansion as it would have been if some reviews had not steered it."""
    last_steering = max(steering_reviews(run))
    left_out = withdrawn | {number for number, _ in lifted_rejections(log)}
    steering = [
        decision
        for decision in in_force(log)
        if decision.number <= last_steering and decision.number not in left_out
    ]
    numbers = ", ".join(map(str, sorted(withdrawn)))
    note(f"Expanding again without review {numbers}, which steered the last expansion")
    try:
        return repeat(model, run, steering)
    except ResourceError as error:
        raise ResourceError(
            f"Review {numbers} steered the expansion, which must be repeated without it. {error}"
        ) from error
