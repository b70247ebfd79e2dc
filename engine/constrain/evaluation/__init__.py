"""Measuring results: accuracy, validity and speed."""
