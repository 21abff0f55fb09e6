"""Stored lexicons as the features see them: reading one, and saving a new version."""
