"""The extractor in which a language model writes the record."""
