"""Kept until `affectkg.Tracking` points at `results`."""

from affectkg.tracking.results import Tracking as Tracking
