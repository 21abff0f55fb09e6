"""Plumbing that knows nothing of lexicons."""
