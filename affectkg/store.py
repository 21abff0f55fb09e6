"""The one way in, for Python, the command line and the web alike.

Each feature brings its own methods, from the `service` module of its folder.
"""

from affectkg.curation.service import CurationService
from affectkg.evaluation.service import EvaluationService
from affectkg.exchange.service import ExchangeService
from affectkg.explaining.service import ExplainingService
from affectkg.growing.service import ExpansionService
from affectkg.housekeeping.previewing import PreviewingService
from affectkg.housekeeping.service import HousekeepingService
from affectkg.propagation.service import PropagationService
from affectkg.publishing.service import PublishingService
from affectkg.querying.service import QueryingService
from affectkg.rating.service import RatingService
from affectkg.scoring.service import ScoringService
from affectkg.tracking.service import TrackingService


class Store(
    ExpansionService,
    PropagationService,
    RatingService,
    ExplainingService,
    EvaluationService,
    ScoringService,
    TrackingService,
    CurationService,
    ExchangeService,
    PublishingService,
    QueryingService,
    HousekeepingService,
    PreviewingService,
):
    """A folder of lexicons, safe to share between threads and processes.

    A `lexicon` argument is a name (its current version), `name@number` or a `Version`.
    A mistake raises an `AffectError` and leaves the store unchanged. What a call leaves
    out is reported as an `AffectWarning`.

    Args:
        folder: A folder, or the address of a SPARQL server. By default `AFFECTKG_STORE`, else a
            folder among the user's data.
    """
