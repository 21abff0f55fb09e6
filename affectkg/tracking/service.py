"""Tracking communication success: this feature's part of `Store`."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from affectkg.core.version import Version
from affectkg.lexicons.service import Service
from affectkg.scoring.options import Options

if TYPE_CHECKING:
    from affectkg.formats.documents import Reading
    from affectkg.tracking.tracking import Tracking


class TrackingService(Service):
    """Tracking communication success."""

    def track(
        self,
        lexicon: str | Version,
        texts: Any,
        *,
        date_column: str = "date",
        brands: Sequence[str] | Mapping[str, Sequence[str]] = (),
        brand_column: str | None = None,
        period: str | None = None,
        sentiment: str | Version | None = None,
        dimension: str | None = None,
        counts_as: str | None = None,
        indicators: str | PathLike[str] | None = None,
        weights: Mapping[str, float] | None = None,
        date_order: str | None = None,
        scheduler: str | None = None,
        **choices: Any,
    ) -> "Tracking":
        """Measure communication success over time, in a data frame or in files of dated texts.

        The arguments are the options of the command `track`. `brands` lists names, or maps each
        brand to its other names. `choices` are as for `score`.
        """
        from affectkg.scoring import batches
        from affectkg.tracking import tracking

        plan = tracking.Plan(
            date_column=date_column,
            brands=brands,
            brand_column=brand_column,
            period=period,
            sentiment=str(sentiment) if sentiment else None,
            dimension=dimension,
            counts_as=counts_as,
            indicators=Path(indicators) if indicators else None,
            weights=weights or {},
            date_order=date_order,
            encoding=choices.get("encoding"),
            scheduler=scheduler,
        )
        reading = _reading(choices, date_column)
        source = batches.Texts(Path(texts) if isinstance(texts, str) else texts, reading)
        return tracking.track(self._database, str(lexicon), source, plan, Options(**choices))


def _reading(choices: dict[str, Any], *headings: str) -> "Reading":
    """Take the choices that are about reading out of all the choices."""
    from affectkg.formats.documents import Reading

    names = {field.name for field in fields(Reading)} & choices.keys()
    return Reading(**{name: choices.pop(name) for name in names}, other_headings=headings)
