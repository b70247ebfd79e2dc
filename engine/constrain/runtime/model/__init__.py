"""Loading a model onto a device, and running one forward pass through it."""
