"""Choosing among a field's candidates: their features, and the fitted weights that score them."""
