"""Prompts, and the path from a document to its record."""
