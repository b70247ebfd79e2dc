"""The extraction job: a schema is filled in from each document."""
