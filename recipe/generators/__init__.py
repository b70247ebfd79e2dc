"""Seeded generators of documents with known answers, for the kinds that public data lacks."""
