"""The back end for a model behind an endpoint. Servers are not trusted, so every reply is validated here."""
