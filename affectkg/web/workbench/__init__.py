"""The pages on which people work. They are plain forms, and need no script."""

from affectkg.web.workbench import (
    browsing,
    downloading,
    expanding,
    querying,
    reviewing,
    scoring,
    tracking,
)

ROUTES = [
    *browsing.ROUTES,
    *downloading.ROUTES,
    *expanding.ROUTES,
    *querying.ROUTES,
    *reviewing.ROUTES,
    *scoring.ROUTES,
    *tracking.ROUTES,
]
