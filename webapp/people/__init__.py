"""Who is playing. A visitor is the hash of a browser's cookie."""
