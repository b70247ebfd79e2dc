"""The HTTP server: routes and guards over the driver and the run store. It needs the extra `serve`."""
