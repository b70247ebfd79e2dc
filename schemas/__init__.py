"""The bundled JSON Schemas, one file per kind of document."""
