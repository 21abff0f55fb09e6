"""Checks on a lexicon. docs/audit.md explains each code."""
