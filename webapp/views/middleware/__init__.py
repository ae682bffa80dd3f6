"""What happens around every request."""

from flask import Flask

from . import addresses, assets, compression, errors, language, limits, security, visitor


def init_app(app: Flask) -> None:
    for part in (compression, language, addresses, security, visitor, assets, limits, errors):
        part.init_app(app)
