"""An audit as one page that needs no other file."""

from pathlib import Path

from affectkg.audit.findings import Audit
from affectkg.files import replacing
from affectkg.graph import iris
from affectkg.pages.site import TEMPLATES, StaticSite


def report(audit: Audit) -> str:
    """Lay an audit out."""
    style = (TEMPLATES / "style.css").read_text("utf-8")
    return StaticSite(iris.BASE).render("report.html", audit=audit, style=style)


def save_report(audit: Audit, path: Path) -> None:
    """Write an audit's page."""
    with replacing(path) as stream:
        stream.write(report(audit).encode())
