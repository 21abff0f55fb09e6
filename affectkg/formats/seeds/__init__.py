"""Seed and gold files, in tables, YAML or JSON."""
