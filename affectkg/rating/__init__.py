"""Values for any term, and the reasons for them."""
