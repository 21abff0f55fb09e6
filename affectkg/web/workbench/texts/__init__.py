"""Scoring texts, and measuring a lexicon against labelled ones."""

from affectkg.web.workbench.texts import scoring

ROUTES = [*scoring.ROUTES]
