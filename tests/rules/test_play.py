import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.rules import (
    Call,
    Calling,
    Feature,
    IllegalMoveError,
    Pick,
    Place,
    Position,
    Record,
    Rules,
    Variant,
    parse_position,
    parse_record,
)

variants = st.builds(
    Variant,
    st.sampled_from(Rules),
    st.sets(st.sampled_from(Feature), min_size=1),
    st.sampled_from(Calling),
)


@st.composite
def games(draw):
    record = Record(Position(draw(variants)))
    for _ in range(draw(st.integers(0, 40))):
        position = record.position
        guesses = [Call((0, 1, 2, 3))] if position.may_call else []
        if moves := position.legal_moves + position.winning_calls + guesses:
            record = record.play(draw(st.sampled_from(moves)))
    return record


def test_player_one_picks_and_then_each_turn_is_a_placement_and_a_pick():
    turns = [position.turn for position in parse_record("7 b2 c a1 0").positions]
    assert turns == [1, 2, 2, 1, 1, 2]


@given(games())
def test_no_piece_is_ever_lost_or_doubled(record):
    position = record.position
    pieces = [*position.board, position.hand, *position.tray]
    assert sorted(piece for piece in pieces if piece is not None) == list(range(16))


@given(games())
def test_exactly_the_legal_moves_can_be_played_and_none_alters_the_position(record):
    position, before = record.position, str(record.position)
    for move in [kind(number) for kind in (Pick, Place) for number in range(-1, 17)]:
        if move in position.legal_moves:
            assert position.play(move) != position
        else:
            with pytest.raises(IllegalMoveError):
                position.play(move)
    assert str(position) == before


@given(games(), st.integers(0, 32))
def test_positions_and_records_read_back_as_written(record, ply):
    ply = min(ply, len(record.moves))
    assert parse_position(str(record.position)) == record.position
    assert parse_record(str(record)) == record
    rest = Record(record.positions[ply], record.moves[ply:])
    assert parse_record(str(rest)) == rest
