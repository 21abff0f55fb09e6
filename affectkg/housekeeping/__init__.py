"""Listing, validating, removing and backing up lexicons, and managing resources."""
