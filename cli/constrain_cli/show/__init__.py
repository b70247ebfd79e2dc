"""What the commands print, apart from records."""
