"""Values and levels with fewer traits, and when calling by hand."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

from tests.engine.positions import (
    DRAW,
    VARIANTS,
    WRONG_CALL,
    careless_position,
    naive_move_values,
    naive_value_of,
    random_position,
)
from webapp.engine.levels import Level, choose_move
from webapp.engine.referee import play_match
from webapp.engine.solver import move_value, move_values, solve
from webapp.engine.value import Result, Value
from webapp.rules import Call, Calling, Pass, Pick, Place, parse_position

AUTOMATIC = [variant for variant in VARIANTS if not variant.manual]
MANUAL = [variant for variant in VARIANTS if variant.manual]

ROW = parse_position("0123............ - manual last=d1")


def assert_exact(position, rng):
    values = naive_move_values(position)
    assert move_values(position) == values, position
    best = max(values.values())
    assert values[choose_move(position, Level.PERFECT, rng)] == solve(position) == best, position
    return best


@pytest.mark.parametrize("variant", AUTOMATIC, ids=str)
def test_values_and_perfect_agree_with_a_plain_minimax(variant):
    rng, found = Random(1), set()
    while len(found) < 3:
        for plies in range(23, 29):
            found.add(assert_exact(random_position(variant, plies, rng, quiet=plies % 3), rng))


@pytest.mark.parametrize("variant", MANUAL, ids=str)
def test_so_they_do_among_void_groups_open_calls_and_spent_chances(variant):
    rng = Random(2)
    positions = [careless_position(variant, placed, rng) for placed in [12, *range(13, 17)] * 3]
    while sum(bool(position.winning_calls) for position in positions) < 3:
        positions.append(careless_position(variant, rng.randrange(14, 17), rng))
    for position in positions:
        assert_exact(position, rng)
        if position.may_call:
            assert move_value(position, WRONG_CALL) == naive_value_of(position, WRONG_CALL)


@pytest.mark.parametrize("variant", AUTOMATIC, ids=str)
def test_with_nothing_to_call_the_values_are_those_of_automatic_wins(variant):
    rng = Random(3)
    for plies in (3, 6, 13, 16):
        position = random_position(variant, plies, rng, quiet=False)
        by_hand = replace(position, variant=replace(variant, calling=Calling.MANUAL))
        assert move_values(by_hand) == move_values(position)


def test_a_call_wins_at_once_and_any_pick_leaves_it_to_the_opponent():
    assert move_values(ROW) == {
        Call((0, 1, 2, 3)): Value(Result.WIN, 0),
        **dict.fromkeys(map(Pick, range(4, 16)), Value(Result.LOSS, 0)),
    }


def test_completing_a_group_loses_once_the_chance_to_call_is_spent():
    position = parse_position("012..f....e..d.. 3 manual")
    assert move_values(position)[Place(3)] == Value(Result.WIN, 1)
    assert move_values(position.play(WRONG_CALL))[Place(3)] == Value(Result.LOSS, 1)


def test_a_full_board_with_only_void_groups_is_a_draw():
    assert move_values(parse_position("0123456789abcdef - colour manual")) == {Pass(): DRAW}


@pytest.mark.parametrize("level", list(Level)[1:])
def test_from_casual_up_no_call_is_missed(level):
    for position in (ROW, ROW.play(Pick(15))):
        assert {choose_move(position, level, Random(n)) for n in range(20)} == {Call((0, 1, 2, 3))}


def test_a_beginner_misses_the_call_of_a_diagonal_more_often_than_of_a_row():
    def calls(text):
        position = parse_position(f"{text} - manual last=a1")
        moves = [choose_move(position, Level.BEGINNER, Random(seed)) for seed in range(200)]
        return sum(isinstance(move, Call) for move in moves)

    assert 0 < calls("0....3....5....6") < calls("0356............") < 200


def test_casual_sees_no_danger_in_a_trait_that_does_not_count():
    position = parse_position("012............. - shape")
    assert Pick(3) in {choose_move(position, Level.CASUAL, Random(seed)) for seed in range(60)}


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_perfect_loses_no_game_and_no_level_calls_wrongly(variant):
    rng = Random(4)
    for level in (Level.BEGINNER, rng.choice(list(Level)[1:])):
        players = [partial(choose_move, level=each, rng=rng) for each in (level, Level.PERFECT)]
        for game in play_match(players, variant, games=2):
            assert (game.forfeit, game.winner in (1, None)) == (None, True), game.record
            assert not any(position.window.spent for position in game.record.positions)
