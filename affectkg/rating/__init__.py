"""Values for any term."""
