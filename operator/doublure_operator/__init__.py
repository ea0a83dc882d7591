"""The operator: manifest builders and one idempotent reconcile."""
