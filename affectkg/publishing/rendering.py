"""Filling in the HTML templates."""

from pathlib import Path
from typing import Any

from affectkg._support.fragments import template_environment
from affectkg.core.colours import pole_colour
from affectkg.publishing.site import Site
from affectkg.rdf import iris

_SHARED_TEMPLATES = Path(__file__).parent / "templates"
STYLE_SHEET = _SHARED_TEMPLATES / "style.css"


class Templates:
    """The templates of published pages, and those in any further folders, which may extend them."""

    def __init__(self, *folders: Path) -> None:
        self._environment = template_environment(*folders, _SHARED_TEMPLATES)
        self._environment.filters["segment"] = iris.segment
        self._environment.globals["pole_colour"] = pole_colour

    def render(self, template: str, site: Site, /, **variables: Any) -> str:
        """Fill in a template, with the links of a site, unless the variables have their own."""
        return self._environment.get_template(template).render({"site": site} | variables)


render = Templates().render
