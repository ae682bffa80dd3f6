"""A package per area. Nothing is imported here, so the command line can use `text` alone."""
