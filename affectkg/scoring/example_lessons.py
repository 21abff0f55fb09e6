"""Learning from a new lexicon's examples how to score texts, so that it can do without them."""

from collections.abc import Sequence
from dataclasses import replace

from affectkg._support.progress import progress, report_progress
from affectkg.core.lessons import BANDS, VOTES, Lessons
from affectkg.core.lexicon import Lexicon
from affectkg.core.reviews import Decision
from affectkg.errors import collected_warnings
from affectkg.lexicons.applying_reviews import with_decisions
from affectkg.lexicons.scratch import temporarily_stored
from affectkg.scoring.example_fit import lessons_of
from affectkg.scoring.options import MODES, ScoringOptions
from affectkg.scoring.preparing import untaught_scorer


def with_scoring_lessons(lexicon: Lexicon, decisions: Sequence[Decision]) -> Lexicon:
    """Put the bands and votes of its examples into a lexicon's run, in the place of any others."""
    run = lexicon.run
    lessons = {name: one for name, one in run.lessons.items() if name not in (BANDS, VOTES)}
    if all(example.text for example in run.examples):
        lessons |= _learn(with_decisions(lexicon, decisions))
    return replace(lexicon, run=replace(run, lessons=lessons))


def _learn(lexicon: Lexicon) -> Lessons:
    modes = MODES if lexicon.language == "en" else ("lexical",)
    with (
        progress("Learning from the examples how to score texts"),
        report_progress(lambda _event: None),
        collected_warnings(),  # the user has had these from the expansion
        temporarily_stored(lexicon) as stored,
    ):
        scorers = (untaught_scorer(stored, ScoringOptions(mode=mode)) for mode in modes)
        return lessons_of(scorers, lexicon.run.examples)
