"""The named-entity model: where it comes from, how it becomes an ONNX file, and how it is run."""
