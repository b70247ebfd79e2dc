"""The `constrain` command: it reads options, calls the library, and prints."""
