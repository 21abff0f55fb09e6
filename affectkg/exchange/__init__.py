"""Importing other people's lexicons, and exporting ours."""
