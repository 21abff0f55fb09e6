"""An audit as one page that needs no other file."""

from pathlib import Path

from affectkg._support.atomic_files import replacing
from affectkg.curation.audit.findings import Audit
from affectkg.publishing.site import TEMPLATES, StaticSite
from affectkg.rdf import iris


def report(audit: Audit) -> str:
    """Lay an audit out."""
    style = (TEMPLATES / "style.css").read_text("utf-8")
    return StaticSite(iris.BASE).render("report.html", audit=audit, style=style)


def save_report(audit: Audit, path: Path) -> None:
    """Write an audit's page."""
    with replacing(path) as stream:
        stream.write(report(audit).encode())
