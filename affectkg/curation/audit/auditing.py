"""Which checks are run on a lexicon, and in what order."""

from collections.abc import Iterable

from affectkg._support.progress import progress
from affectkg.core.ratings import ProvenanceTables
from affectkg.curation.audit import advice, integrity
from affectkg.curation.audit.findings import CHECKS, Audit, Finding
from affectkg.errors import ResourceError, StoreError, warn
from affectkg.expansion.replaying import replayed
from affectkg.lexicons.applying_reviews import wordnet_among
from affectkg.lexicons.overview import overview_of
from affectkg.lexicons.stored import StoredLexicon
from affectkg.sources.wordnet.tables import WordNet


class _Checklist:
    """The checks that have been run so far, and what they found."""

    def __init__(self) -> None:
        self.codes: set[str] = set()
        self.findings: list[Finding] = []

    def add(self, codes: list[str], findings: Iterable[Finding]) -> None:
        self.findings += findings
        self.codes.update(codes)

    def as_audit(self, lexicon: StoredLexicon) -> Audit:
        return Audit(
            str(lexicon),
            lexicon.version.content_hash,
            checked=tuple(code for code in CHECKS if code in self.codes),
            findings=tuple(sorted(self.findings, key=lambda finding: finding.code)),
        )


def run_checks(lexicon: StoredLexicon, *, replay: bool) -> Audit:
    """Check a lexicon's integrity and, if that holds, give advice on it."""
    checklist = _Checklist()
    with progress("Checking the shapes and the hash"):
        checklist.add(["E101", "E105"], integrity.invalid_content(lexicon))
    if checklist.findings and not _is_readable(lexicon):
        return checklist.as_audit(lexicon)
    with progress("Following every value to its sources"):
        provenance = lexicon.provenance()
        wordnet = _wordnet_if_available(lexicon)
        checklist.add(["E102", "E103"], integrity.unfounded_values(provenance))
        checklist.add(["E104"], integrity.wrong_sums(provenance, lexicon.model))
        if wordnet:
            checklist.add(["E106"], integrity.unknown_edges(provenance, wordnet))
    if replay:
        checklist.add(["E107"], integrity.replay_differences(lexicon))
    if not checklist.findings:
        with progress("Looking for what deserves a review"):
            _advise(checklist, lexicon, provenance, wordnet)
    return checklist.as_audit(lexicon)


def _advise(
    checklist: _Checklist,
    lexicon: StoredLexicon,
    provenance: ProvenanceTables,
    wordnet: WordNet | None,
) -> None:
    model = lexicon.model
    run = lexicon.run
    words = overview_of(lexicon).words
    checklist.add(["W202"], advice.distant_synonyms(provenance))
    checklist.add(["W207"], advice.thin_poles(words, model, run))
    if lexicon.language == "en":
        checklist.add(["W208"], advice.group_words(words))
    if wordnet:
        checklist.add(["W201"], advice.agreeing_antonyms(words, model, wordnet))
    if not run.seeds:
        return
    checklist.add(["W203", "W204"], advice.single_sources(provenance))
    checklist.add(["W209"], advice.pending_reviews(lexicon.decisions, model, run))
    try:
        rater = replayed(model, run)
    except ResourceError as error:
        warn(f"The seeds cannot be checked. {error}")
    else:
        checklist.add(["W205", "W206"], advice.doubtful_seeds(rater, model))


def _is_readable(lexicon: StoredLexicon) -> bool:
    """Tell whether a damaged lexicon still has the run and the model that other checks need."""
    try:
        return bool(lexicon.run and lexicon.model)
    except (KeyError, StoreError, ValueError):
        return False


def _wordnet_if_available(lexicon: StoredLexicon) -> WordNet | None:
    try:
        return wordnet_among(lexicon.resources)
    except ResourceError as error:
        warn(f"Some checks cannot be run. {error}")
        return None
