"""Making a lexicon, from seeds or from a file."""

from affectkg.web.workbench.creating import importing, new_lexicon

ROUTES = [*new_lexicon.ROUTES, *importing.ROUTES]
