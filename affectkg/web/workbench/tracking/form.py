"""The form for tracking: a dated file, its brands, and the aspects to follow."""

import re
from itertools import zip_longest
from typing import Any

from starlette.responses import Response

from affectkg.core.model import Dimension
from affectkg.errors import InputError
from affectkg.formats.indicators import likely_indicators
from affectkg.lexicons.models import built_in_models
from affectkg.tracking.columns import SCORES
from affectkg.tracking.measures import usual_dimensions
from affectkg.tracking.periods import PERIODS
from affectkg.tracking.weights import INDICATOR_WEIGHT, SCORE_WEIGHTS
from affectkg.web.request_context import RequestContext
from affectkg.web.workbench.forms import Form, form_routes
from affectkg.web.workbench.job_pages import start_job
from affectkg.web.workbench.texts import choices
from affectkg.web.workbench.tracking.job import INDICATORS, LABELS, TEXTS
from affectkg.web.workbench.tracking.results import TRACKING
from affectkg.web.workbench.upload_fields import ShownUpload

_PLAIN_FIELDS = (
    *("text_column", "brand_column", "period", "date_order"),
    *("sentiment", "mode", "language"),
)
"""Those that go to `Store.track` as they are."""
_DATE_HEADING = re.compile(r"date|time|created|published|posted|^(day|week|month)$", re.IGNORECASE)
_FEWEST_BRAND_ROWS = 2


def page(context: RequestContext, form: Form) -> Response:
    """Show the form."""
    menus = choices.menus(context, form)
    lexicon = menus["lexicons"].chosen
    try:
        dimensions = _dimensions(context, lexicon)
    except InputError:  # it was deleted since the form was filled in
        dimensions = []
    texts = TEXTS.shown(context, form)
    indicators = INDICATORS.shown(context, form)
    indicator_weights = dict.fromkeys(_indicators(form, indicators), INDICATOR_WEIGHT)
    brands = _brand_rows(form)
    return context.page(
        "tracking/form.html",
        form=form,
        problem=form.problem,
        texts=TEXTS.shown(context, _with_likely_date_column(form, texts)),
        brands=brands + [("", "")] * max(_FEWEST_BRAND_ROWS - len(brands), 1),
        menus=menus,
        dimensions=dimensions,
        ticked=_ticked(form, lexicon, dimensions),
        indicators=indicators,
        usual_weights=SCORE_WEIGHTS | indicator_weights,
        weighed=[name for name in SCORES if form[f"weight:{name}"]],
        periods=PERIODS,
        earlier=context.server.jobs.finished(TRACKING),
    )


def submit(context: RequestContext, form: Form) -> Response:
    """Start the job."""
    texts = TEXTS.required(context, form)
    lexicon = form["lexicon"]
    ticked = _ticked(form, lexicon, _dimensions(context, lexicon))
    if not ticked:
        raise InputError("Tick at least one of the “Aspects”.")
    brands = _brands(form)
    options: dict[str, Any] = {name: form.optional(name) for name in _PLAIN_FIELDS}
    options |= {
        "date_column": form["date_column"] or "date",
        "encoding": texts.encoding,
        "sheet": texts.sheet,
        "brands": brands,
        "dimension": ticked,
        "counts_as": {name: way for name in ticked if (way := form[f"counts_as:{name}"])},
        "skip_quotes": "skip_quotes" in form,
    }
    weighed = [*SCORES, *_indicators(form, INDICATORS.shown(context, form))]
    options["weights"] = {name: weight for name in weighed if (weight := form[f"weight:{name}"])}
    if indicators := INDICATORS.optional(context, form):
        options["indicators"] = indicators.path
        options["indicators_sheet"] = indicators.sheet
        options["indicators_encoding"] = indicators.encoding or (
            "utf-8" if texts.encoding else None
        )
    return start_job(
        context,
        TRACKING,
        title=f"Track {texts.name} with {lexicon}",
        form=form,
        lexicon=lexicon,
        arguments={"lexicon": lexicon, "path": texts.path, "options": options},
    )


def _dimensions(context: RequestContext, lexicon: str) -> list[Dimension]:
    if context.store.needs_growing(lexicon):
        return list(built_in_models()[lexicon].dimensions)
    return list(context.store.open(lexicon).model.dimensions)


def _ticked(form: Form, lexicon: str, dimensions: list[Dimension]) -> list[str]:
    """Give the ticked aspects, or the usual ones if the ticks were for another lexicon."""
    if form["aspects_of"] == lexicon:
        return form.all("dimension")
    return usual_dimensions([dimension.name for dimension in dimensions])


def _brand_rows(form: Form) -> list[tuple[str, str]]:
    rows = zip_longest(form.all("brand"), form.all("spellings"), fillvalue="")
    return [(name.strip(), others) for name, others in rows if (name + others).strip()]


def _brands(form: Form) -> dict[str, list[str]]:
    brands: dict[str, list[str]] = {}
    for name, others in _brand_rows(form):
        if not name:
            raise InputError(f"Fill in the “Brand” whose other spellings are {others!r}.")
        brands.setdefault(name, []).extend(others.split(","))
    return brands


def _indicators(form: Form, shown: ShownUpload) -> list[str]:
    return likely_indicators(
        shown.columns,
        date_column=form["date_column"] or "date",
        brand_column=form.optional("brand_column"),
    )


def _with_likely_date_column(form: Form, texts: ShownUpload) -> Form:
    """Set the menu to the first column whose name suggests dates, where the user can see it."""
    likely = [name for name in texts.columns if _DATE_HEADING.search(name)]
    if form["date_column"] in texts.columns or not likely:
        return form
    return form.with_values(date_column=min(likely, key=lambda name: name.lower() != "date"))


ROUTES = form_routes("/-/track", page=page, submit=submit, labels=LABELS)
