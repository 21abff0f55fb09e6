"""The charts, as files that need no network and no script."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import polars as pl

from affectkg._support import bundled
from affectkg.core.model import Dimension
from affectkg.errors import InputError
from affectkg.formats.output import printable
from affectkg.tracking.dimension_layout import DimensionLayout
from affectkg.tracking.success_layout import SuccessLayout

if TYPE_CHECKING:
    import jinja2

# Without a font the renderer silently leaves all text out, and a container may have none.
_FALLBACK_FONT = bundled.DATA / "fonts" / "LiberationSans-Regular.ttf"
_PNG_ZOOM = 2
_MOST_PNG_PIXELS = 200_000_000  # each takes four bytes while it is drawn
_NOT_IN_XML = dict.fromkeys([0xFFFE, 0xFFFF], "\ufffd")  # beside control characters


class Chart(ABC):
    """A layout, drawn by two templates of one name."""

    _template: ClassVar[str]

    def svg(self) -> bytes:
        """Draw it as SVG, with tooltips."""
        return _render(f"{self._template}.svg", chart=self._layout()).encode()

    def html(self) -> bytes:
        """Draw it on a page of its own."""
        return _render(f"{self._template}.html", chart=self._layout()).encode()

    def png(self) -> bytes:
        """Draw it as PNG."""
        import resvg_py

        layout = self._layout()
        if layout.width * layout.height * _PNG_ZOOM**2 > _MOST_PNG_PIXELS:
            raise InputError(
                "The chart is too large for a PNG. Save it as .html or .svg, or track fewer "
                "brands or dimensions."
            )
        markup = _render(f"{self._template}.svg", chart=layout)
        return resvg_py.svg_to_bytes(markup, zoom=_PNG_ZOOM, font_files=[str(_FALLBACK_FONT)])

    @abstractmethod
    def _layout(self) -> SuccessLayout | DimensionLayout: ...


@dataclass(frozen=True, kw_only=True)
class SuccessChart(Chart):
    """Stacked bars of what each part adds to success. A dot is their sum, a line its interval."""

    table: pl.DataFrame
    weights: Mapping[str, float]
    period: str
    title: str

    _template = "success"

    def _layout(self) -> SuccessLayout:
        return SuccessLayout(self.table, weights=self.weights, period=self.period, title=self.title)


@dataclass(frozen=True, kw_only=True)
class DimensionChart(Chart):
    """A row of small panels for each brand: its success, and each dimension with its volume."""

    table: pl.DataFrame
    summary: pl.DataFrame
    success: pl.DataFrame
    signs: Mapping[Dimension, int]
    """Whether a high score on each dimension is desired (1), undesired (-1) or neither."""
    period: str
    title: str

    _template = "dimensions"

    @property
    def notes(self) -> list[str]:
        """How to read it."""
        return self._layout().notes

    def panel_svgs(self) -> dict[str, dict[str, bytes]]:
        """Draw each brand's panels apart, for a page to arrange. They go by their descriptions."""
        layout = self._layout()
        return {
            brand: {
                panel.description: _render("panel.svg", chart=layout, panel=panel).encode()
                for panel in panels
            }
            for brand, panels in layout.panels_by_brand.items()
        }

    def _layout(self) -> DimensionLayout:
        return DimensionLayout(**vars(self))


def _render(template: str, **variables: Any) -> str:
    markup = _templates().get_template(template).render(**variables)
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
