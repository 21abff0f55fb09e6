"""The charts, as files that need no network and no script."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import polars as pl

from affectkg._support import bundled
from affectkg._support.fragments import template_environment
from affectkg.core.model import Dimension
from affectkg.errors import InputError
from affectkg.formats.output import printable
from affectkg.tracking.dimension_layout import DimensionLayout
from affectkg.tracking.sentences import Point
from affectkg.tracking.success_layout import SuccessLayout

if TYPE_CHECKING:
    import jinja2

_TEMPLATES = Path(__file__).parent / "templates"
FIGURE_STYLE_SHEET = _TEMPLATES / "figure.css"
_BRANDS_IN_A_NOTEBOOK = 8
# Without a font the renderer silently leaves all text out, and a container may have none.
_FALLBACK_FONT = bundled.DATA / "fonts" / "LiberationSans-Regular.ttf"
_PNG_ZOOM = 2
_MOST_PNG_PIXELS = 200_000_000  # each takes four bytes while it is drawn
_NOT_IN_XML = dict.fromkeys([0xFFFE, 0xFFFF], "\ufffd")  # beside control characters


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Chart(ABC):
    """A chart of some brands over time. It draws itself in a notebook."""

    success: pl.DataFrame
    period: str
    title: str

    _template: ClassVar[str]

    def __repr__(self) -> str:
        return f"<Chart: {self.title}>"

    def _repr_html_(self) -> str:
        shown = self.brands[:_BRANDS_IN_A_NOTEBOOK]
        return _render(
            "notebook.html",
            title=self.title,
            figure=self.figure(brands=shown),
            brands_left_out=len(self.brands) - len(shown),
        )

    @property
    def brands(self) -> list[str]:
        """The brands that it shows."""
        return self.success["brand"].unique(maintain_order=True).to_list()

    def svg(self) -> bytes:
        """Draw it as SVG, with tooltips."""
        return _render(f"{self._template}.svg", chart=self._layout(self.brands)).encode()

    def html(self) -> bytes:
        """Draw it on a page of its own, which fits any screen."""
        return _render("page.html", title=self.title, figure=self.figure()).encode()

    def png(self) -> bytes:
        """Draw it as PNG."""
        import resvg_py

        layout = self._layout(self.brands)
        if layout.width * layout.height * _PNG_ZOOM**2 > _MOST_PNG_PIXELS:
            raise InputError(
                "The chart is too large for a PNG. Save it as .html or .svg, or track fewer "
                "brands or dimensions."
            )
        markup = _render(f"{self._template}.svg", chart=layout)
        return resvg_py.svg_to_bytes(markup, zoom=_PNG_ZOOM, font_files=[str(_FALLBACK_FONT)])

    def figure(
        self, *, brands: Sequence[str] | None = None, link: Callable[[Point], str] | None = None
    ) -> str:
        """Draw it as a part of a page, which must have the styles of `FIGURE_STYLE_SHEET`.

        Args:
            brands: Draw only these, on the scale of all.
            link: Gives the address that a point or a driver leads to.
        """
        return _render(
            f"{self._template}_figure.html",
            chart=self._layout(brands or self.brands),
            link=lambda **point: link(Point(**point)) if link else None,
        )

    @abstractmethod
    def _layout(self, brands: Sequence[str]) -> SuccessLayout | DimensionLayout: ...


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class SuccessChart(Chart):
    """Stacked bars of what each part adds to success. A dot is their sum, a line its interval."""

    weights: Mapping[str, float]

    _template = "success"

    def _layout(self, brands: Sequence[str]) -> SuccessLayout:
        return SuccessLayout(
            self.success, weights=self.weights, period=self.period, title=self.title, brands=brands
        )


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class DimensionChart(Chart):
    """A row of small panels for each brand: its success, and each dimension with its volume."""

    table: pl.DataFrame
    summary: pl.DataFrame
    signs: Mapping[Dimension, int]
    """Whether a high score on each dimension is desired (1), undesired (-1) or neither."""

    _template = "dimensions"

    def _layout(self, brands: Sequence[str]) -> DimensionLayout:
        return DimensionLayout(**vars(self), brands=brands)


def _render(template: str, **variables: Any) -> str:
    markup = _templates().get_template(template).render(**variables)
    return printable(markup).translate(_NOT_IN_XML)


@functools.cache
def _templates() -> "jinja2.Environment":
    return template_environment(_TEMPLATES, finalize=_shortened)


def _shortened(value: Any) -> Any:
    """Two decimals are enough for a coordinate."""
    return round(value, 2) if isinstance(value, float) else value
