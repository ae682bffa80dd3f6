import pytest


@pytest.fixture
def app(make_app, database_url):
    """Everything in this folder runs on both databases."""
    return make_app(DATABASE_URL=database_url)
