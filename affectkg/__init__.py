"""Grow a few seed words into a sense-level affective lexicon that explains every value."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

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
    from affectkg.audit.findings import Audit, Finding
    from affectkg.explanation import Explanation
    from affectkg.graph.catalog import Version
    from affectkg.graph.validation import Report
    from affectkg.library.scorer import Match, Score, Scorer
    from affectkg.library.supplies import (
        add_resource,
        list_resources,
        remove_resource,
        verify_resources,
    )
    from affectkg.library.tracking import Tracking
    from affectkg.store import Store

__all__ = [
    "AffectError",
    "AffectWarning",
    "Audit",
    "Explanation",
    "Finding",
    "InputError",
    "Match",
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
    "verify_resources",
]

# Imported on first use, so that the command line starts quickly.
_LAZY = {
    "Audit": "audit.findings",
    "Finding": "audit.findings",
    "Explanation": "explanation",
    "Match": "library.scorer",
    "Score": "library.scorer",
    "Scorer": "library.scorer",
    "Tracking": "library.tracking",
    "Report": "graph.validation",
    "Store": "store",
    "Version": "graph.catalog",
    "add_resource": "library.supplies",
    "list_resources": "library.supplies",
    "remove_resource": "library.supplies",
    "verify_resources": "library.supplies",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'affectkg' has no attribute {name!r}")
    return getattr(import_module(f"affectkg.{_LAZY[name]}"), name)
