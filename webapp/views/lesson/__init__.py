"""The rules, and the first lesson."""
