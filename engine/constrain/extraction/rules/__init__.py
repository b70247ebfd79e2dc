"""What the values of a record must obey: sums, checksums and lists."""
