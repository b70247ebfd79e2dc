"""Learning from known answers: an adapter for the model, and weights for the scorer."""
