"""From a forward pass's log-probabilities to each request's next tokens."""
