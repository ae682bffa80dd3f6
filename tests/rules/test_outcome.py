from itertools import pairwise

import pytest

from tests.support.people import DRAWN_GAME
from webapp.rules import PIECES, Place, Player, Position, Rules, Trait, parse_position, parse_record


def drawn(picture, hand="-", rules=Rules.STANDARD):
    return parse_position(f"{''.join(picture.split())} {hand}", rules)


def filled(rules, group, trait):
    """A group holding four pieces that share this trait and no other."""
    having = [piece for piece in PIECES if trait.describes(piece)]
    pieces = dict(zip(group.cells, having[:2] + having[-2:], strict=True))
    return Position(rules, tuple(map(pieces.get, range(16))))


def test_there_are_ten_groups_and_nine_more_with_squares():
    assert len({frozenset(group.cells) for group in Rules.STANDARD.groups}) == 10
    assert len({frozenset(group.cells) for group in Rules.SQUARES.groups}) == 19


@pytest.mark.parametrize("group", Rules.SQUARES.groups, ids=lambda group: group.name)
def test_each_group_wins_on_each_trait_under_the_rules_that_have_it(group):
    for trait in Trait:
        (quarto,) = filled(Rules.SQUARES, group, trait).outcome.quartos
        assert (quarto.group, quarto.traits) == (group, (trait,))
        is_block = group.name.startswith("block")
        assert (filled(Rules.STANDARD, group, trait).outcome is None) == is_block


@pytest.mark.parametrize("group", Rules.SQUARES.groups, ids=lambda group: group.name)
def test_a_group_is_a_straight_line_or_a_block(group):
    points = [divmod(cell, 4) for cell in sorted(group.cells)]
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(points)]
    assert len(set(steps)) == 1 or steps == [(0, 1), (1, -1), (0, 1)]


def test_four_pieces_with_nothing_in_common_do_not_win():
    assert drawn("0f12 .... .... ....").outcome is None


def test_piece_zero_is_a_piece():
    position = drawn("123. .... .... ....", hand="0")
    assert position.legal_moves[0] == Place(3)
    assert str(position.play(Place(3)).outcome.quartos[0]) == "row 1: four short red pieces"


def test_the_outcome_names_every_winning_group():
    position = drawn(
        """.248
           5...
           7...
           e...""",
        hand="6",
    ).play(Place(0))
    assert list(map(str, position.outcome.quartos)) == [
        "row 1: four round pieces",
        "column a: four tall pieces",
    ]
    assert position.outcome.winner is Player.TWO


def test_a_full_board_without_a_quarto_is_a_draw():
    position = parse_record(DRAWN_GAME).position
    assert (position.placed, position.outcome.winner, position.legal_moves) == (16, None, [])


def test_the_sixteenth_piece_can_win():
    position = parse_record(
        "3 c3 0 a1 1 a4 b b1 9 c4 6 a3 2 b4 8 d3 f b2 7 d1 e a2 c d2 4 d4 d b3 5 c1 a c2"
    ).position
    assert (position.placed, position.outcome.winner) == (16, Player.ONE)
