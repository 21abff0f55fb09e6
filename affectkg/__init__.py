"""Grow a few seed words into a sense-level affective lexicon that explains every value."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from affectkg._support.progress import Progress, report_progress
from affectkg._version import __version__
from affectkg.errors import (
    AffectError,
    AffectWarning,
    InputError,
    ResourceError,
    StoreError,
    ValidationError,
)

if TYPE_CHECKING:
    from affectkg.core.explanation import Explanation
    from affectkg.core.version import Version
    from affectkg.curation.audit.findings import Audit, Finding
    from affectkg.evaluation.results import Evaluation
    from affectkg.housekeeping.managing_resources import (
        add_resource,
        list_resources,
        remove_resource,
        verify_resources,
    )
    from affectkg.rdf.validation import Report
    from affectkg.scoring.match import Match, Mention
    from affectkg.scoring.results import Score
    from affectkg.scoring.scorer import Scorer
    from affectkg.store import Store
    from affectkg.tracking.results import Tracking

__all__ = [
    "AffectError",
    "AffectWarning",
    "Audit",
    "Evaluation",
    "Explanation",
    "Finding",
    "InputError",
    "Match",
    "Mention",
    "Progress",
    "Report",
    "ResourceError",
    "Score",
    "Scorer",
    "Store",
    "StoreError",
    "Tracking",
    "ValidationError",
    "Version",
    "__version__",
    "add_resource",
    "list_resources",
    "remove_resource",
    "report_progress",
    "verify_resources",
]

# Imported on first use, so that the command line starts quickly.
_LAZY = {
    "Audit": "curation.audit.findings",
    "Finding": "curation.audit.findings",
    "Evaluation": "evaluation.results",
    "Explanation": "core.explanation",
    "Match": "scoring.match",
    "Mention": "scoring.match",
    "Score": "scoring.results",
    "Scorer": "scoring.scorer",
    "Tracking": "tracking.results",
    "Report": "rdf.validation",
    "Store": "store",
    "Version": "core.version",
    "add_resource": "housekeeping.managing_resources",
    "list_resources": "housekeeping.managing_resources",
    "remove_resource": "housekeeping.managing_resources",
    "verify_resources": "housekeeping.managing_resources",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'affectkg' has no attribute {name!r}")
    return getattr(import_module(f"affectkg.{_LAZY[name]}"), name)
