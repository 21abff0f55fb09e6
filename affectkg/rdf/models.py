"""Moved to `lexicons.models`."""

from affectkg.lexicons.models import built_in_models, wheel_of

__all__ = ["built_in_models", "wheel_of"]
