import gzip
from random import Random

import pytest

from tests.engine.books import books_in
from tests.engine.positions import DRAW, random_position
from webapp.engine import book
from webapp.engine.book import BookError
from webapp.engine.levels import Level, choose_move
from webapp.engine.solver import search_score, solve, warm_up
from webapp.rules import Position, Rules, parse_position

INTACT = book.path_in(book.FOLDER, Rules.STANDARD).read_bytes()


@pytest.mark.parametrize("rules", Rules)
def test_the_empty_board_is_a_draw(rules):
    assert solve(Position(rules)) == DRAW


@pytest.mark.parametrize("rules", Rules)
def test_a_sample_of_the_book_agrees_with_live_search(rules):
    rng = Random(4)
    scores = book.load(rules)
    decisive = [board for board in scores if scores[board]]
    positions = [random_position(rules, 8, rng) for _ in range(12)]
    positions += [parse_position(f"{board} -", rules) for board in rng.sample(decisive, 12)]
    for position in positions:
        assert book.look_up(position) == search_score(position), position


def test_the_books_take_under_a_megabyte():
    assert sum(book.path_in(book.FOLDER, rules).stat().st_size for rules in Rules) < 1_000_000


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (None, "is missing"),
        (b"", "is damaged"),
        (INTACT[:-100], "is damaged"),
        (INTACT[:999] + bytes([INTACT[999] ^ 1]) + INTACT[1000:], "is damaged"),
        (gzip.compress(b"squares\n................ 0"), "is not for the standard rules"),
        (gzip.compress(b"standard\n................ 0"), "is incomplete"),
    ],
    ids=["missing", "empty", "truncated", "one bit flipped", "swapped", "incomplete"],
)
def test_perfect_refuses_to_play_from_a_bad_book(tmp_path, content, problem):
    if content is not None:
        book.path_in(tmp_path, Rules.STANDARD).write_bytes(content)
    with books_in(tmp_path), pytest.raises(BookError, match=problem):
        choose_move(Position(), Level.PERFECT, Random(0))


def test_warming_up_checks_both_books(tmp_path):
    book.path_in(tmp_path, Rules.STANDARD).write_bytes(INTACT)
    with books_in(tmp_path), pytest.raises(BookError, match=r"squares\.txt\.gz is missing"):
        warm_up()


@pytest.mark.parametrize("level", [level for level in Level if level is not Level.PERFECT])
def test_the_other_levels_need_no_book(tmp_path, level):
    with books_in(tmp_path):
        assert choose_move(Position(), level, Random(0)) in Position().legal_moves
