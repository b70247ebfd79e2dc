"""Checking results: their accuracy, validity and speed, and by eye."""
