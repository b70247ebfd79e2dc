"""Fictional sample documents and their known answers, one folder per schema."""
