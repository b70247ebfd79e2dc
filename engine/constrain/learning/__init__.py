"""Learning from known answers: an adapter for the language model, or a head for labels."""
