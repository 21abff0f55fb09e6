"""Looking through a lexicon, and correcting it."""

from affectkg.web.workbench.curating import (
    audit,
    changes,
    deciding,
    history,
    queue,
    seeds,
    sheets,
    word_list,
)

_PAGES = word_list, queue, sheets, deciding, seeds, history, changes, audit
ROUTES = [route for module in _PAGES for route in module.ROUTES]
