"""Scoring texts, and measuring a lexicon against labelled ones."""

from affectkg.web.workbench.texts import evaluating, evaluations, files, one_text

ROUTES = [*one_text.ROUTES, *files.ROUTES, *evaluating.ROUTES, *evaluations.ROUTES]
