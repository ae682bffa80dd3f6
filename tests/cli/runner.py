from click.testing import CliRunner

from webapp.cli import main


def run(*arguments, stdin=None):
    """Run `quarto-game`. An exception that would have been a traceback fails the test."""
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
