"""Making the small models that ship in `data/`. docs/training.md says how."""
