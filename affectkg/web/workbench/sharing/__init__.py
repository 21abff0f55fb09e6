"""Getting a lexicon's data out, and keeping the store tidy."""

from affectkg.web.workbench.sharing import downloading, querying

ROUTES = [*downloading.ROUTES, *querying.ROUTES]
