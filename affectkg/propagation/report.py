"""The cross-validation that a propagation keeps in the record of its run."""

import json

from affectkg.core.provenance import Run
from affectkg.core.table import Table

REPORT_PARAMETER = "report"
"""The parameter of the run that holds the report's rows, as JSON."""
REPORT_COLUMNS = [
    "dimension",
    "pole",
    "labels",
    "members",
    "threshold",
    "precision",
    "recall",
    "f1",
    "pearson",
]


def read_report(run: Run) -> Table:
    """Give the report of a propagation's run, with one row for each pole."""
    rows = json.loads(str(run.parameters[REPORT_PARAMETER]))
    return Table(REPORT_COLUMNS, [tuple(row) for row in rows])
