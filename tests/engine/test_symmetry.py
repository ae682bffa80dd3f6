from random import Random

import pytest

from tests.engine.positions import VARIANTS, random_position
from webapp.engine.book import Title
from webapp.engine.solver import search_score
from webapp.engine.symmetry import board_of, canonical, cell_symmetries, distinct_boards
from webapp.rules import Position, Rules, Variant


def test_the_board_has_32_symmetries_but_only_8_with_squares():
    assert len(cell_symmetries(Rules.STANDARD)) == 32
    assert len(cell_symmetries(Rules.SQUARES)) == 8


@pytest.mark.parametrize(
    ("rules", "counts"),
    [(Rules.STANDARD, [2, 40, 454, 10_374]), (Rules.SQUARES, [3, 84, 1_586, 39_193])],
)
def test_the_distinct_boards_number_as_counted_independently(rules, counts):
    assert list(map(len, distinct_boards(Variant(rules), 4))) == [1, *counts]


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
        assert canonical(Variant(rules), tuple(image)) == canonical(Variant(rules), board)


@pytest.mark.parametrize("variant", [each for each in VARIANTS if not each.manual], ids=str)
def test_a_canonical_position_keeps_its_score_and_the_hand_leaves_its_board_alone(variant):
    rng, scores = Random(2), set()
    for _ in range(30):
        position = random_position(variant, 17, rng, quiet=False)
        text = canonical(variant, position.board, position.hand)
        image = Position(Title.of(variant).variant, board_of(text[:16]), int(text[16], 16))
        assert text[:16] == canonical(variant, position.board)
        assert search_score(image) == search_score(position)
        scores.add(search_score(position))
    assert len(scores) > 1
