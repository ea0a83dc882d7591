"""The detector: Presidio with a named-entity model, embedded or as a service."""

import os

# Both libraries go online unless told otherwise before they are imported: ONNX Runtime to send telemetry,
# and tldextract, under Presidio, for a newer suffix list.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""
os.environ["TLDEXTRACT_CACHE"] = ""
