"""A run's own table after people have edited it: what they changed, and updating it around their work."""
