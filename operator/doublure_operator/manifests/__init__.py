"""Pure functions from a session and a site to the Kubernetes objects that should exist."""
