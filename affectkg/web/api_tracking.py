"""Tracking, for the JSON API."""

from typing import Any

import polars as pl

from affectkg.errors import InputError, collected_warnings, unknown
from affectkg.formats.frames import frame_of
from affectkg.web.request_context import RequestContext

_COLUMNS = ("date", "text", "brand")
_OPTIONS = ("period", "report", "date_order", "sentiment", "mode")
"""The fields that go to `Store.track` as strings."""
_LISTS = ("brands", "dimension", "counts_as")
"""Those that may also be lists of strings."""


def tracking_json(context: RequestContext, fields: Any) -> dict[str, Any]:
    """Track the texts of a request's body."""
    texts = _texts(fields.get("texts") if isinstance(fields, dict) else None)
    options = {name: _option(name, value) for name, value in fields.items() if name != "texts"}
    if "brand" in texts.columns:
        options["brand_column"] = "brand"
    version = context.lexicon.version
    with collected_warnings() as warnings, context.server.heavy_work():
        result = context.store.track(
            version, texts, **{name: value for name, value in options.items() if value}
        )
    return {
        "report": result.report,
        "period": result.period,
        "table": _records(result.table),
        "drivers": _records(result.drivers),
        "success": _records(result.success),
        "summary": None if result.summary is None else _records(result.summary),
        "warnings": warnings,
    }


def _texts(rows: Any) -> pl.DataFrame:
    example = '{"date": "2026-01-05", "text": "..."}'
    if not rows or not isinstance(rows, list):
        raise InputError(f'Give {{"texts": [{example}]}}.')
    for number, row in enumerate(rows, 1):
        is_object = isinstance(row, dict) and "text" in row
        if not is_object or not all(isinstance(row.get(name), str | None) for name in _COLUMNS):
            raise InputError(f'Give text {number} as strings: {example}, and perhaps a "brand".')
    columns = {name: [row.get(name) for row in rows] for name in _COLUMNS}
    if not any(columns["brand"]):
        del columns["brand"]
    return frame_of(columns)


def _option(name: str, value: Any) -> Any:
    if name not in (*_OPTIONS, *_LISTS):
        raise unknown("field", name, ["texts", *_OPTIONS, *_LISTS])
    items = value if name in _LISTS and isinstance(value, list) else [value]
    if value is not None and not all(
        isinstance(item, str) and item.isprintable() for item in items
    ):
        expected = "a line of text, or a list of those" if name in _LISTS else "a line of text"
        raise InputError(f"The field {name!r} must be {expected}.")
    return value


def _records(table: pl.DataFrame) -> list[dict[str, Any]]:
    return table.cast({pl.Date: pl.String}).to_dicts()
