"""ONNX and OpenVINO files, INT8, and measured latency."""
