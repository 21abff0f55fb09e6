"""An audit as one page that needs no other file."""

from pathlib import Path

import jinja2

from affectkg._support.atomic_files import replacing
from affectkg.curation.audit.findings import Audit

TEMPLATES = Path(__file__).parent / "templates"
"""The workbench shows the same findings, by the macro in `findings.html`."""


def save_report(audit: Audit, path: Path) -> None:
    """Write an audit's page."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        trim_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    page = environment.get_template("audit_report.html").render(audit=audit)
    with replacing(path) as stream:
        stream.write(page.encode())
