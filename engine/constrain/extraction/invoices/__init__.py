"""Putting what an e-invoice or a QR code states into the fields of any schema."""
