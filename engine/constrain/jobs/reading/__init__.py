"""Deciding a record's values one by one, from what the model says and what the page shows."""
