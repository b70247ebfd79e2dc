"""The numbers, dates and words that a document holds."""
