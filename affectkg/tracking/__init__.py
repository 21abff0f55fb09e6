"""Communication success over time. docs/tracking.md explains the measure."""
