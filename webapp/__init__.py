"""Quarto in the browser. Nothing is imported here, so the command line never pays for Flask."""
