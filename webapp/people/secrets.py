"""The secrets in cookies and private links. Only their hashes are stored."""

import hashlib
import secrets


def new_secret() -> str:
    return secrets.token_hex(16)


def hashed(secret: str) -> str:
    """Secrets are 128 random bits, so a fast unsalted hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()
