"""The detector as a service that all of a cluster's sessions share."""
