"""The shared redaction service: runs of labels, over HTTP, for callers that are kept apart."""
