"""Following brands over time."""

from affectkg.web.workbench.tracking import pages

ROUTES = [*pages.ROUTES]
