from functools import partial
from random import Random

import pytest

from tests.engine.positions import DRAW, known_values, random_position, wins_at_once
from webapp.engine import native, perfect
from webapp.engine.levels import Level, choose_move
from webapp.engine.referee import play_match
from webapp.engine.solver import move_values
from webapp.engine.value import Result, Value
from webapp.rules import Position, Rules, parse_position

LEVELS = list(Level)


def choices(position, level, tries):
    return [choose_move(position, level, Random(seed)) for seed in range(tries)]


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("level", LEVELS[1:])
def test_from_casual_up_no_immediate_win_is_missed(rules, level):
    positions = [position for position in known_values(rules) if wins_at_once(position)]
    assert len(positions) > 10
    for position in positions:
        assert position.play(choose_move(position, level, Random(0))).outcome.winner


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("level", LEVELS[2:])
def test_from_strong_up_no_win_is_handed_over_needlessly(rules, level):
    rng = Random(5)
    for plies in [*range(14, 28)] * 3:
        position = random_position(rules, plies, rng)
        values = move_values(position)
        gift = Value(Result.LOSS, 1 if position.hand is None else 2)
        assert values[choose_move(position, level, rng)] != gift or max(values.values()) == gift


def test_a_beginner_overlooks_a_diagonal_more_often_than_a_row():
    def wins(text):
        position = parse_position(text)
        moves = choices(position, Level.BEGINNER, 200)
        return sum(position.play(move).outcome is not None for move in moves)

    assert 0 < wins("0....3....5..... 6") < wins("035............. 6") < 200


@pytest.mark.parametrize("level", Level)
def test_play_varies_with_the_seed_and_only_with_the_seed(level):
    moves = choices(Position(), level, 10)
    assert len(set(moves)) > 1
    assert moves == choices(Position(), level, 10)


@pytest.mark.parametrize("rules", Rules)
def test_perfect_keeps_the_exact_value(rules):
    for position, value in known_values(rules).items():
        if position.placed > 5 or position.placed < 4 or value != DRAW:
            move = choose_move(position, Level.PERFECT, Random(0))
            assert move_values(position)[move] == value, position


def test_perfect_picks_the_drawing_piece_that_is_easiest_to_answer_wrongly(monkeypatch):
    monkeypatch.setattr(perfect, "TRAP_SECONDS", float("inf"))
    position = parse_position("..1.....a0ef9..c -")
    rates = {
        move: native.load().mistake_rate(position, move.piece, 1)
        for move, value in move_values(position).items()
        if value == DRAW
    }
    assert min(rates.values()) < max(rates.values())
    assert {rates[move] for move in choices(position, Level.PERFECT, 5)} == {max(rates.values())}


def test_perfect_stays_perfect_with_no_time_for_traps(monkeypatch):
    monkeypatch.setattr(perfect, "TRAP_SECONDS", 0)
    position = parse_position("..1.....a0ef9..c 7")
    values = move_values(position)
    assert {values[move] for move in choices(position, Level.PERFECT, 30)} == {DRAW}


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("level", Level)
def test_perfect_loses_no_whole_game(rules, level):
    rng = Random(6)
    players = [partial(choose_move, level=each, rng=rng) for each in (Level.PERFECT, level)]
    for game in play_match(players, rules, games=2):
        assert game.record.position.outcome
        assert game.winner != 1, game.record
