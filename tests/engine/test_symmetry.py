from random import Random

import pytest

from tests.engine.positions import random_position
from webapp.engine.solver import search_score
from webapp.engine.symmetry import canonical, cell_symmetries, distinct_boards
from webapp.rules import Position, Rules


def test_the_board_has_32_symmetries_but_only_8_with_squares():
    assert len(cell_symmetries(Rules.STANDARD)) == 32
    assert len(cell_symmetries(Rules.SQUARES)) == 8


@pytest.mark.parametrize(
    ("rules", "counts"),
    [(Rules.STANDARD, [2, 40, 454, 10_374]), (Rules.SQUARES, [3, 84, 1_586, 39_193])],
)
def test_the_distinct_boards_number_as_counted_independently(rules, counts):
    assert [len(distinct_boards(rules, placed)) for placed in (1, 2, 3, 4)] == counts


@pytest.mark.parametrize("rules", Rules)
def test_symmetric_boards_have_one_canonical_form(rules):
    rng = Random(1)
    for moved in cell_symmetries(rules):
        board = random_position(rules, 8, rng).board
        flip, bits = rng.randrange(16), rng.sample(range(4), 4)
        image = [None] * 16
        for cell, piece in enumerate(board):
            if piece is not None:
                image[moved[cell]] = flip ^ sum((piece >> n & 1) << bits[n] for n in range(4))
        assert canonical(tuple(image), rules) == canonical(board, rules)


@pytest.mark.parametrize("rules", Rules)
def test_a_canonical_board_keeps_its_score(rules):
    rng = Random(2)
    positions = [random_position(rules, 16, rng) for _ in range(30)]
    scores = [search_score(position) for position in positions]
    assert len(set(scores)) > 2
    assert [search_score(Position(rules, canonical(p.board, rules))) for p in positions] == scores
