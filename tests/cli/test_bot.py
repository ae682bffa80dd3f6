import pytest

from tests.cli.runner import run
from tests.engine.positions import DATA
from webapp.rules import Rules, parse_position
from webapp.rules.protocol import write_request


def sample(name):
    return (DATA / "bot" / f"{name}.txt").read_text()


def answers(request):
    return {run("bot", "--seed", seed, stdin=request).output for seed in range(5)}


def test_it_picks_a_listed_piece():
    assert answers(sample("pick")) <= {f"{piece}\n" for piece in (2, 3, 4, 5, 6, 7, 8, 11, 13)}


def test_it_avoids_the_two_cells_that_lose_by_force():
    drawing = ["0 0", "0 3", "1 0", "1 2", "1 3", "3 1", "3 2"]
    assert answers(sample("place")) <= {f"{cell}\n" for cell in drawing}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_it_takes_a_win_in_any_encoding(encoding):
    assert answers(sample("place-to-win").replace("\n", "\r\n").encode(encoding)) == {"1 0\n"}


def test_it_plays_by_the_rules_given():
    request = write_request(parse_position("01..2........... 3", Rules.SQUARES))
    assert run("bot", "--rules", "Squares", "--level", "CASUAL", stdin=request).output == "1 1\n"


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        (sample("pick").replace("13", "11"), "Piece 11 appears more than once"),
        (sample("pick") + " " * 65_536, "64 KB"),
        (b"\x89PNG\xff\n\x1b", "must start with the player"),
        (b"", "ends before the player"),
    ],
    ids=["contradictory", "too long", "binary", "empty"],
)
def test_a_bad_request_exits_2_with_one_line(request_, cause):
    result = run("bot", stdin=request_)
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert cause in line


def test_it_takes_the_traits_from_the_option_or_else_from_the_environment(monkeypatch):
    request = write_request(parse_position("012.79d......... 3"))
    monkeypatch.setenv("QUARTO_TRAITS", "shape")
    assert answers(request) == {"1 3\n"}
    assert run("bot", "--traits", "height", stdin=request).output == "0 3\n"
