from contextlib import contextmanager
from unittest.mock import patch

from webapp.engine import book


@contextmanager
def books_in(folder):
    """Read the opening books from another folder for a while."""
    book.load.cache_clear()
    try:
        with patch.object(book, "FOLDER", folder):
            yield
    finally:
        book.load.cache_clear()
