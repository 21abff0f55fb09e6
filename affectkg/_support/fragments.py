"""Pieces of HTML that results draw themselves as, for notebooks and for pages."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from affectkg._support.spelling import counted, signed

if TYPE_CHECKING:
    import jinja2


def render_fragment(template: Path, /, **variables: Any) -> str:
    """Fill in a template, with all text escaped. It may import others from its folder."""
    return _cached_environment(template.parent).get_template(template.name).render(**variables)


def with_style(fragment: str, style_sheet: Path) -> str:
    """Let a fragment bring its style along, since a notebook loads no other file."""
    return f"<style>\n{style_sheet.read_text(encoding='utf-8')}</style>\n{fragment}"


def template_environment(
    *folders: Path, finalize: Callable[[Any], Any] | None = None
) -> "jinja2.Environment":
    """Set Jinja up as every template expects it. `finalize` changes each value that is printed."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        finalize=finalize,
    )
    environment.filters["counted"] = counted
    environment.filters["signed"] = signed
    environment.filters["thousands"] = "{:,}".format
    return environment


_cached_environment = functools.cache(template_environment)
