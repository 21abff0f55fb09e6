"""The pages on which people work. Each is a plain form, which script only makes quicker."""

from affectkg.web.workbench import creating, curating, job_pages, sharing, texts, tracking, words

ROUTES = [
    *creating.ROUTES,
    *curating.ROUTES,
    *job_pages.ROUTES,
    *sharing.ROUTES,
    *texts.ROUTES,
    *tracking.ROUTES,
    *words.ROUTES,
]
