"""The chart of success, as files that need no network and no script."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from affectkg._support import bundled
from affectkg.formats.output import printable
from affectkg.tracking.chart_layout import ChartLayout

if TYPE_CHECKING:
    import jinja2

# Without a font the renderer silently leaves all text out, and a container may have none.
_FALLBACK_FONT = bundled.DATA / "fonts" / "LiberationSans-Regular.ttf"
_PNG_ZOOM = 2
_NOT_IN_XML = dict.fromkeys([0xFFFE, 0xFFFF], "\ufffd")  # beside control characters


@dataclass(frozen=True, kw_only=True)
class Chart:
    """Stacked bars of what each part adds to success. A dot is their sum, a line its interval."""

    table: pl.DataFrame
    weights: Mapping[str, float]
    period: str
    title: str

    def svg(self) -> bytes:
        """Draw it as SVG, with tooltips."""
        return self._render("chart.svg").encode()

    def html(self) -> bytes:
        """Draw it on a page of its own."""
        return self._render("chart.html").encode()

    def png(self) -> bytes:
        """Draw it as PNG."""
        import resvg_py

        return resvg_py.svg_to_bytes(
            self._render("chart.svg"), zoom=_PNG_ZOOM, font_files=[str(_FALLBACK_FONT)]
        )

    def _render(self, template: str) -> str:
        layout = ChartLayout(self.table, weights=self.weights, period=self.period, title=self.title)
        markup = _templates().get_template(template).render(chart=layout)
        return printable(markup).translate(_NOT_IN_XML)


@functools.cache
def _templates() -> "jinja2.Environment":
    import jinja2

    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: round(value, 2) if isinstance(value, float) else value,
    )
