"""Attention over the KV pool, with one file for each back end."""
