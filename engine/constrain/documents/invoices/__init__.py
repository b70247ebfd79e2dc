"""What an invoice states as data: the XML of an e-invoice, or a QR code."""
