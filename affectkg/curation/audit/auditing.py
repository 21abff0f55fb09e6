"""Which checks are run on a lexicon, and in what order."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from affectkg._support.progress import progress
from affectkg.core.ratings import ProvenanceTables
from affectkg.core.reviews import by_term
from affectkg.curation.audit import advice, integrity
from affectkg.curation.audit.findings import CHECKS, Audit, Finding
from affectkg.curation.audit.obstacles import obstacle_to_judging_seeds, obstacle_to_replay
from affectkg.curation.wording import Wording
from affectkg.errors import ResourceError, StoreError
from affectkg.expansion.replaying import replayed
from affectkg.lexicons.applying_reviews import wordnet_among
from affectkg.lexicons.stored import StoredLexicon
from affectkg.lexicons.word_table import words_of
from affectkg.sources.wordnet.tables import WordNet

_ADVICE = [code for code in CHECKS if code.startswith("W")]


class _Checklist:
    """The checks that have been run so far, what they found, and why others were left out."""

    def __init__(self) -> None:
        self.codes: set[str] = set()
        self.findings: list[Finding] = []
        self._reasons: dict[str, str] = {}

    def add(self, codes: list[str], findings: Iterable[Finding]) -> None:
        self.findings += findings
        self.codes.update(codes)

    def leave_out(self, codes: Iterable[str], reason: str) -> None:
        self._reasons |= {code: reason for code in codes if code not in self.codes}

    def as_audit(self, lexicon: StoredLexicon) -> Audit:
        findings = self.findings
        if any(finding.term for finding in findings):
            in_force_on = by_term(lexicon.decisions)
            findings = [one for one in findings if not one.is_settled(in_force_on)]
        return Audit(
            str(lexicon),
            lexicon.version.content_hash,
            checked=tuple(code for code in CHECKS if code in self.codes),
            findings=tuple(sorted(findings, key=lambda finding: finding.code)),
            not_run=dict(sorted(self._reasons.items())),
        )


def run_checks(lexicon: StoredLexicon, *, replay: bool) -> Audit:
    """Check a lexicon's integrity and, if that holds, give advice on it."""
    checklist = _Checklist()
    with progress("Checking the shapes and the hash"):
        checklist.add(["E101", "E105"], integrity.invalid_content(lexicon))
    if checklist.findings and not _is_readable(lexicon):
        checklist.leave_out(CHECKS, "its run or its model cannot be read")
        return checklist.as_audit(lexicon)
    with progress("Following every value to its sources"):
        provenance = lexicon.provenance()
        wordnet = _wordnet_if_available(checklist, lexicon)
        checklist.add(["E102", "E103"], integrity.unfounded_values(provenance))
        checklist.add(["E104"], integrity.wrong_sums(provenance, lexicon.model))
        if wordnet:
            checklist.add(["E106"], integrity.unknown_edges(provenance, wordnet))
    _check_replay(checklist, lexicon, is_requested=replay)
    if checklist.findings:
        checklist.leave_out(_ADVICE, "it fails the integrity checks")
    else:
        with progress("Looking for what deserves a review"):
            _advise(checklist, lexicon, provenance, wordnet)
    return checklist.as_audit(lexicon)


def _check_replay(checklist: _Checklist, lexicon: StoredLexicon, *, is_requested: bool) -> None:
    if obstacle := obstacle_to_replay(lexicon):
        checklist.leave_out(["E107"], obstacle)
    elif not is_requested:
        checklist.leave_out(["E107"], "it takes --replay")
    else:
        with _needing_resources(checklist, ["E107"]):
            checklist.add(["E107"], integrity.replay_differences(lexicon))


def _advise(
    checklist: _Checklist,
    lexicon: StoredLexicon,
    provenance: ProvenanceTables,
    wordnet: WordNet | None,
) -> None:
    model = lexicon.model
    run = lexicon.run
    words = words_of(lexicon)
    checklist.add(["W202"], advice.distant_synonyms(provenance, Wording(lexicon)))
    checklist.add(["W207"], advice.thin_poles(words, model, run))
    if lexicon.language == "en":
        checklist.add(["W208"], advice.group_words(words))
    else:
        checklist.leave_out(["W208"], "it is not in English")
    if wordnet:
        checklist.add(["W201"], advice.agreeing_antonyms(words, model, wordnet))
    if not run.seeds:
        checklist.leave_out(["W203", "W204", "W205", "W206", "W209"], "it has no seeds")
        return
    checklist.add(["W203", "W204"], advice.single_sources(provenance, lexicon))
    checklist.add(["W209"], advice.pending_reviews(lexicon.decisions, model, run))
    on_seeds = ["W205", "W206"]
    if obstacle := obstacle_to_judging_seeds(lexicon):
        checklist.leave_out(on_seeds, obstacle)
    else:
        with _needing_resources(checklist, on_seeds):
            checklist.add(on_seeds, advice.doubtful_seeds(replayed(model, run), model))


def _is_readable(lexicon: StoredLexicon) -> bool:
    """Tell whether a damaged lexicon still has the run and the model that other checks need."""
    try:
        return bool(lexicon.run and lexicon.model)
    except (KeyError, StoreError, ValueError):
        return False


def _wordnet_if_available(checklist: _Checklist, lexicon: StoredLexicon) -> WordNet | None:
    on_wordnet = ["E106", "W201"]
    with _needing_resources(checklist, on_wordnet):
        if wordnet := wordnet_among(lexicon.resources):
            return wordnet
        checklist.leave_out(on_wordnet, "it was made without a wordnet")
    return None


@contextmanager
def _needing_resources(checklist: _Checklist, codes: list[str]) -> Iterator[None]:
    """Leave some checks out if the block cannot get a resource."""
    try:
        yield
    except ResourceError as error:
        checklist.leave_out(codes, f"a resource cannot be had. {error}".removesuffix("."))
