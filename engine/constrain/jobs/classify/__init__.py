"""The classification job: labels ranked by an embedding model, a language model, or both."""
