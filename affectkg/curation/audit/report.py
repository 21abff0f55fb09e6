"""An audit as HTML that needs no other file: a whole page, or a notebook's output."""

from pathlib import Path

import jinja2

from affectkg._support.atomic_files import replacing
from affectkg.curation.audit.findings import ADVICE, Audit

TEMPLATES = Path(__file__).parent / "templates"
_MOST_FINDINGS_IN_NOTEBOOK = 10  # of each check


def save_report(audit: Audit, path: Path) -> None:
    """Write a page with all findings."""
    page = _render("audit_report.html", audit, most=len(audit.findings))
    with replacing(path) as stream:
        stream.write(page.encode())


def notebook_view(audit: Audit) -> str:
    """Give each check's outcome, and its first findings."""
    return _render("audit_view.html", audit, most=_MOST_FINDINGS_IN_NOTEBOOK)


def _render(template: str, audit: Audit, *, most: int) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    return environment.get_template(template).render(audit=audit, advice=ADVICE, most=most)
