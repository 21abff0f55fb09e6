"""Following brands over time."""

from affectkg.web.workbench.tracking import downloads, form, results, sentences

ROUTES = [*form.ROUTES, *results.ROUTES, *sentences.ROUTES, *downloads.ROUTES]
