from hypothesis import given

from tests.rules.test_play import games
from webapp.rules import Pick, Position, Rules, Variant, parse_position


def test_a_rule_set_will_do_for_a_variant():
    squares = Position(Variant(Rules.SQUARES))
    assert Position(Rules.SQUARES) == Position(rules=Rules.SQUARES) == squares != Position()
    assert (squares.rules, len({squares, Position(Rules.SQUARES)})) == (Rules.SQUARES, 1)


def test_the_variant_alone_decides_whether_a_block_wins():
    board = parse_position("01..23.......... -").board
    assert [len(Variant(rules).quartos(board)) for rules in Rules] == [0, 1]


@given(games())
def test_a_move_keeps_the_variant_and_finds_what_a_look_at_the_whole_board_would(record):
    position = record.position
    assert position.variant == record.start.variant
    assert position.outcome == Position(position.variant, position.board, position.hand).outcome
    assert record.turns_played == sum(isinstance(move, Pick) for move in record.moves)
