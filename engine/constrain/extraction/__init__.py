"""From a document and a schema to values, each with its place and its confidence."""
