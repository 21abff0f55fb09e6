"""The pages on which people work. They are plain forms, and need no script."""

from affectkg.web.workbench import browsing, downloading, growing, querying, reviewing, texts

ROUTES = [
    route
    for part in (downloading, browsing, growing, querying, reviewing, texts)
    for route in part.ROUTES
]
