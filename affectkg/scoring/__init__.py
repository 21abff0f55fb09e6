"""Scoring texts with a lexicon. docs/scoring.md explains the method."""
