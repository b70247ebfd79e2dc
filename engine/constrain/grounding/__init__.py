"""The values that a document offers a field, and the evidence for the one that is chosen."""
