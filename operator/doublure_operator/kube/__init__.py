"""Reading and writing the cluster's objects."""
