"""What the model is told, and how that becomes tokens."""
