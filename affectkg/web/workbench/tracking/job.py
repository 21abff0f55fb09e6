"""The work of tracking an uploaded file, and its messages in the form's own terms."""

import re
from pathlib import Path
from typing import Any

from affectkg.errors import InputError, collected_warnings, warn
from affectkg.store import Store
from affectkg.tracking.results import Tracking
from affectkg.web.workbench.texts import choices
from affectkg.web.workbench.upload_fields import ColumnMenu, UploadField

TEXTS = UploadField(
    "texts",
    label="Dated texts",
    hint="Excel, CSV, JSON or Parquet, with a column of dates and one of texts",
    menus=(
        ColumnMenu("date_column", "Date column"),
        ColumnMenu("text_column", "Text column"),
        ColumnMenu("brand_column", "Brand column", empty="none"),
    ),
    has_texts=True,
)
INDICATORS = UploadField(
    "indicators",
    label="Indicators",
    hint="A column of dates, perhaps one of brands, and a column of numbers for each indicator",
)
LABELS = {
    **TEXTS.labels,
    **choices.LABELS,
    "--brand": "Brands",
    "--counts-as": "A high score is",
    "--date-order": "Order of dates",
    "--sentiment": "Lexicon for sentiment",
}
# Advice that spells out an option's value, where the form has a menu or a field of its own.
_REWORDED = {
    r"with --counts-as \S+ or .*undesired\.$": "under --counts-as.",
    r"--date-order \w+ or --date-order \w+\.$": "--date-order.",
    r"give it as another name: .*": "add it to its “Other spellings”.",
}


def track(store: Store, _folder: Path, *, lexicon: str, path: Path, options: Any) -> Tracking:
    """Track a file for every report, and keep its sentences."""
    warnings: list[str] = []
    try:
        with collected_warnings() as warnings:
            result = store.track(lexicon, path, report="dimensions", keep_sentences=True, **options)
            if notice := choices.negation_notice(store.open(lexicon)):
                warn(notice)
            return result
    except InputError as error:
        raise InputError(_reworded(str(error))) from error
    finally:
        for warning in warnings:
            warn(_reworded(warning))


def _reworded(message: str) -> str:
    for pattern, wording in _REWORDED.items():
        message = re.sub(pattern, wording, message)
    return message
