import gzip
from random import Random

import pytest

from tests.engine.books import books_in
from tests.engine.positions import DRAW, VARIANTS, random_position
from webapp.engine import book
from webapp.engine.book import BookError, Title
from webapp.engine.levels import Level, choose_move
from webapp.engine.solver import search_score, solve, warm_up
from webapp.engine.symmetry import board_of
from webapp.rules import Position, Rules, parse_position

USUAL = Title(Rules.STANDARD, 4)
INTACT = USUAL.path_in(book.FOLDER).read_bytes()
AUTOMATIC = [variant for variant in VARIANTS if not variant.manual]


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_the_empty_board_is_a_draw(variant):
    assert solve(Position(variant)) == DRAW


@pytest.mark.parametrize("variant", AUTOMATIC, ids=str)
def test_a_sample_of_the_book_agrees_with_live_search(variant):
    rng = Random(4)
    for plies in (8, 9, 9, 9):
        position = random_position(variant, plies, rng, quiet=False)
        assert book.look_up(position) == search_score(position), position


@pytest.mark.parametrize("title", book.TITLES, ids=str)
def test_so_does_a_pick_of_every_score_in_it(title):
    shelved = book.load(title)
    deepest = [board for board in shelved.boards if board.count(".") == 16 - book.DEPTH]
    picks = {
        score: (board, kind) for board in deepest for kind, score in shelved.picks(board).items()
    }
    assert len(picks) > 1
    for score, (board, kind) in picks.items():
        assert search_score(Position(title.variant, board_of(board), kind)) == -score, board


@pytest.mark.parametrize("text", ["0123............ f", "0...2...4...6... 9 squares fill,shape"])
def test_boards_with_a_void_group_are_in_it(text):
    position = parse_position(f"{text} manual")
    assert book.look_up(position) == search_score(position)


def test_the_books_take_under_two_megabytes():
    assert sum(title.path_in(book.FOLDER).stat().st_size for title in book.TITLES) < 2_000_000


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (None, "is missing"),
        (b"", "is damaged"),
        (INTACT[:-100], "is damaged"),
        (INTACT[:999] + bytes([INTACT[999] ^ 1]) + INTACT[1000:], "is damaged"),
        (gzip.compress(b"standard-1\n................ 00\n"), "is not the book standard-4"),
        (gzip.compress(b"standard-4\n................ 0000000000000000\n"), "is incomplete"),
    ],
    ids=["missing", "empty", "truncated", "one bit flipped", "swapped", "incomplete"],
)
def test_perfect_refuses_to_play_from_a_bad_book(tmp_path, content, problem):
    if content is not None:
        USUAL.path_in(tmp_path).write_bytes(content)
    with books_in(tmp_path), pytest.raises(BookError, match=problem):
        choose_move(parse_position("................ 7"), Level.PERFECT, Random(0))


def test_warming_up_checks_every_book(tmp_path):
    USUAL.path_in(tmp_path).write_bytes(INTACT)
    with books_in(tmp_path), pytest.raises(BookError, match=r"standard-3\.txt\.gz is missing"):
        warm_up()


@pytest.mark.parametrize("level", [level for level in Level if level is not Level.PERFECT])
def test_the_other_levels_need_no_book(tmp_path, level):
    with books_in(tmp_path):
        assert choose_move(Position(), level, Random(0)) in Position().legal_moves
