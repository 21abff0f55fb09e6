"""Making a lexicon, from seeds or from a file."""

from affectkg.web.workbench.creating import expanding

ROUTES = [*expanding.ROUTES]
