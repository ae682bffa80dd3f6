"""Each request is answered in the language that its browser asks for, if the site has it."""

from flask import Flask, request

from ..text import language


def init_app(app: Flask) -> None:
    app.before_request(_choose)


def _choose() -> None:
    available = list(language.CATALOGUES)
    asked = request.accept_languages.best_match(available) if len(available) > 1 else None
    language.current.set(asked or "en")
