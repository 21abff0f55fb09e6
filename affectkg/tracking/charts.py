"""Charts as Vega-Lite specifications, and as files that need no network."""

import html
import json
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from affectkg.errors import InputError
from affectkg.tracking.success import PARTS

CHART_FORMATS = (".html", ".png", ".svg")
# Told apart with any colour blindness, and in grey.
_PART_COLOURS = {
    "desired": "#1b6ca8",
    "positive": "#92c5de",
    "negative": "#f9c48b",
    "undesired": "#c2500a",
}
_OTHER_COLOURS = ["#7b68a6", "#5aa06e", "#a6a6a6", "#b59a3b", "#d08ab5"]
_MOST_LABELS = 24
_FEW_TEXTS = 5
_EXPORTS = "window.vegaEmbed = vegaEmbed;"
_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title><script>{library}</script></head>
<body><div id="chart"></div><script>vegaEmbed("#chart", {specification}, {options})</script>
</body></html>
"""


def success_chart(
    table: pl.DataFrame, weights: Mapping[str, float], period: str, title: str
) -> dict[str, Any]:
    """Stack what each part adds to success. The dot is their sum, and its line the interval."""
    factors = {part: weights[score] * sign for part, (score, sign) in PARTS.items()}
    factors |= {name: weight for name, weight in weights.items() if name in table.columns}
    colours = _PART_COLOURS | {
        name: _OTHER_COLOURS[index % len(_OTHER_COLOURS)]
        for index, name in enumerate(list(factors)[len(PARTS) :])
    }
    period_names = table["period"].dt.strftime("%Y-%m" if period == "month" else "%Y-%m-%d")
    is_thin = _thin_periods(table["documents"])
    rows = []
    for row, period_name, thin in zip(table.to_dicts(), period_names, is_thin, strict=True):
        place = {"period": period_name, "brand": row["brand"], "thin": thin}
        rows.append(
            place
            | {name: row[name] for name in ("success", "low", "high", "documents", "sentences")}
        )
        rows += [
            place
            | {
                "part": name,
                "order": order,
                "adds": row[name] * factor,
                "terms": (row[f"{name}_terms"] if name in PARTS else None) or "",
            }
            for order, (name, factor) in enumerate(factors.items())
            if row[name] is not None and row["sentences"]
        ]
    periods = period_names.unique(maintain_order=True).to_list()
    labels = periods[:: len(periods) // _MOST_LABELS + 1]
    x = {
        "field": "period",
        "type": "ordinal",
        "scale": {"domain": periods},
        "title": period.title(),
        "axis": {"values": labels, "labelAngle": -45},
    }

    def number(field: str) -> dict[str, str]:
        return {"field": field, "type": "quantitative", "format": ".3f"}

    scale = {"domain": _axis_range(rows), "clamp": True}

    def y(field: str) -> dict[str, Any]:
        return {"field": field, "type": "quantitative", "title": "Success", "scale": scale}

    bars = {
        "transform": [{"filter": "isValid(datum.part)"}],
        "mark": "bar",
        "encoding": {
            "y": y("adds"),
            "color": {
                "field": "part",
                "title": None,
                "scale": {"domain": list(colours), "range": list(colours.values())},
            },
            "opacity": {"condition": {"test": "datum.thin", "value": 0.3}, "value": 1},
            "order": {"field": "order"},
            "tooltip": [{"field": "period"}, {"field": "part"}, number("adds"), {"field": "terms"}],
        },
    }
    counts = [{"field": name} for name in ("period", "documents", "sentences")]
    dots = {
        "mark": {"type": "circle", "color": "#111", "opacity": 1, "size": 36},
        "encoding": {
            "y": y("success"),
            "tooltip": [*counts, *map(number, ("success", "low", "high"))],
        },
    }
    whiskers = {
        "mark": {"type": "rule", "color": "#111"},
        "encoding": {"y": y("low"), "y2": {"field": "high"}},
    }
    zero = {"mark": {"type": "rule", "color": "#777"}, "encoding": {"y": {"datum": 0}}}
    header = {
        "labelAngle": 0,
        "labelOrient": "top",
        "labelAnchor": "start",
        "labelFontSize": 13,
        "labelFontWeight": "bold",
        "labelPadding": 4,
    }
    subtitle = ["Dots are the sum of the bars. Lines are 95% intervals, cut at the edge."]
    if is_thin.any():
        subtitle.append(f"Faint bars rest on fewer than {_FEW_TEXTS} texts, and may be cut too.")
    return {
        "title": {
            "text": title,
            "subtitle": subtitle,
            "anchor": "start",
            "offset": 14,
        },
        "data": {"values": rows},
        "facet": {
            "row": {
                "field": "brand",
                "title": None,
                "sort": table["brand"].unique(maintain_order=True).to_list(),
                "header": header,
            }
        },
        "spec": {
            "width": min(max(28 * len(periods), 420), 900),
            "height": 190,
            "layer": [{"encoding": {"x": x}, "layer": [bars, whiskers, dots]}, zero],
        },
        "config": {"legend": {"orient": "top"}, "view": {"stroke": None}},
    }


def _thin_periods(documents: pl.Series) -> pl.Series:
    """Tell which periods have few texts, unless most have."""
    is_thin = documents.is_between(1, _FEW_TEXTS - 1)
    return is_thin & (is_thin.sum() < (documents >= _FEW_TEXTS).sum())


def _axis_range(rows: list[dict[str, Any]]) -> list[float]:
    """Fit the axis to the bars. A wide interval or a thin period must not flatten the others."""
    stacks: defaultdict[tuple[str, str, bool], float] = defaultdict(float)
    for row in rows:
        if "adds" in row and not row["thin"]:
            stacks[row["period"], row["brand"], row["adds"] > 0] += row["adds"]
    lowest, highest = min([0.0, *stacks.values()]), max([0.0, *stacks.values()])
    margin = 0.2 * (highest - lowest) or 1
    return [max(lowest - margin, -1), min(highest + margin, 1)]


def chart_format(path: Path) -> str:
    """Check that a file's name asks for a kind of chart."""
    if path.suffix.lower() not in CHART_FORMATS:
        raise InputError(f"{path}: end the name of a chart in {', '.join(CHART_FORMATS)}.")
    return path.suffix.lower()


def render(specification: dict[str, Any], suffix: str) -> bytes:
    """Draw a chart."""
    import vl_convert

    if suffix == ".png":
        return vl_convert.vegalite_to_png(specification, scale=2)
    if suffix == ".svg":
        return vl_convert.vegalite_to_svg(specification).encode()
    return _PAGE.format(
        title=html.escape(specification["title"]["text"]),
        library=vl_convert.javascript_bundle(_EXPORTS),
        specification=json.dumps(specification).replace("<", "\\u003c"),
        options=json.dumps(
            {"renderer": "svg", "actions": {"editor": False, "source": False, "compiled": False}}
        ),
    ).encode()
