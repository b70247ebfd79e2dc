"""Reading the words in a picture. `engines` chooses between `rapid` and `tesseract`."""

import os

# onnxruntime reports to Microsoft unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

THREADS = min(os.cpu_count() or 1, 8)
