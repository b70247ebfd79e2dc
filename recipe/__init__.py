"""Rebuilds the bundled adapter and its calibration. See docs/adapter.md."""
