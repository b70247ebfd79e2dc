"""The extractor in which a learned encoder points at the values."""
