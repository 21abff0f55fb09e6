"""The checks of an audit, and its report."""
