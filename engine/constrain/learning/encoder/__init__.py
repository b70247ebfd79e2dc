"""Training the encoder that points at values."""
