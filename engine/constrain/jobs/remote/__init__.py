"""Jobs whose model is behind a server. Nothing there is trusted: each reply is judged here."""
