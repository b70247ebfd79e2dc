"""Which requests run in each forward pass, and the loops that run them."""
