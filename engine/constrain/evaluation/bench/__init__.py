"""The same work with and without the constraint, and in other tools."""
