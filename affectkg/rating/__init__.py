"""Values for any term, the reasons for them, and measuring them against gold values."""
