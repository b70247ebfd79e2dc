"""The path from a document to its record: options, tasks, the driver and the back ends."""
