"""The Presidio service and its named-entity model."""
