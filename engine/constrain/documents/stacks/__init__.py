"""A stack is a file that holds several documents, as when a pile of invoices is scanned in one go."""
