"""ConceptNet, from its dump or its web API."""
