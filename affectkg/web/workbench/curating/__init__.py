"""Looking through a lexicon, and correcting it."""

from affectkg.web.workbench.curating import browsing, reviewing

ROUTES = [*browsing.ROUTES, *reviewing.ROUTES]
