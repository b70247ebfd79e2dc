"""The back end for a model that runs in this process."""
