"""Getting a lexicon's data out, and keeping the store tidy."""

from affectkg.web.workbench.sharing import downloading, managing, publishing, querying

ROUTES = [*downloading.ROUTES, *publishing.ROUTES, *managing.ROUTES, *querying.ROUTES]
