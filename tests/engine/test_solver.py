from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.engine.positions import DRAW, known_values, naive_move_values, random_position
from webapp.engine import book, native
from webapp.engine.solver import exact_score, move_score, move_values, search_score, solve
from webapp.engine.value import Result, Value
from webapp.rules import Pick, Place, Rules, parse_cell, parse_position


@pytest.mark.parametrize("rules", Rules)
def test_every_known_position_gets_its_known_value(rules):
    known = known_values(rules)
    assert len(known) == 362
    assert {position: solve(position) for position in known} == known


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("plies", range(22, 29))
def test_late_moves_get_the_values_of_a_naive_search(rules, plies):
    rng = Random(plies)
    for quiet in [True, True, False] * (1 if plies < 24 else 4):
        position = random_position(rules, plies, rng, quiet=quiet)
        assert move_values(position) == naive_move_values(position), position


def test_the_sixteenth_piece_can_win_or_draw():
    assert solve(random_position(Rules.STANDARD, 31, Random(1))) == DRAW
    assert solve(parse_position("fd3eb8c019a56.24 7")) == Value(Result.WIN, 1)


def test_threads_that_mix_rule_sets_share_the_table_safely():
    known = known_values(Rules.STANDARD) | known_values(Rules.SQUARES)
    positions = sorted((position for position in known if position.placed > 4), key=str)
    twice = [position for position in positions for _ in range(2)]
    native.load().clear_table()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(solve, twice)) == [known[position] for position in twice]


def test_one_board_can_have_a_different_value_under_each_rule_set():
    board = "01..2........... 3"
    assert solve(parse_position(board, Rules.SQUARES)) == Value(Result.WIN, 1)
    assert solve(parse_position(board, Rules.STANDARD)) == DRAW


def test_moves_are_valued_from_the_position_before_them():
    pick = parse_position("2.1.....a0ef9..c -")
    assert list(move_values(pick)) == pick.legal_moves
    assert move_values(pick)[Pick(3)] == Value(Result.LOSS, 1)
    assert move_values(pick.play(Pick(3)))[Place(parse_cell("a2"))] == Value(Result.WIN, 1)


@pytest.mark.parametrize("board", ["01..2.......4..8", "012.........4..8"])
def test_picks_that_share_a_search_get_the_values_of_their_own(board):
    position = parse_position(f"{board} -", Rules.SQUARES)
    alone = {
        move: Value.from_score(move_score(position, move), 11) for move in position.legal_moves
    }
    assert len(set(alone.values())) > 1
    assert move_values(position) == alone


def test_a_finished_game_has_no_moves_to_value():
    assert move_values(parse_position("0123............ -")) == {}


@pytest.mark.parametrize("rules", Rules)
def test_a_short_sighted_search_calls_only_distant_results_draws(rules):
    for position in known_values(rules):
        if position.placed >= 6:
            exact = exact_score(position)
            for least in range(1, 12):
                assert search_score(position, least) == (exact if abs(exact) >= least else 0)


@pytest.mark.parametrize("rules", Rules)
def test_the_mistake_rate_is_the_share_of_safe_replies_that_lose(rules):
    rng = Random(3)
    rates = set()
    for _ in range(10):
        offered = random_position(rules, 19, rng)
        replies = [
            value
            for move in offered.legal_moves
            for value in move_values(offered.play(move)).values()
            if value != Value(Result.LOSS, 1)
        ]
        rate = sum(value < DRAW for value in replies) / max(len(replies), 1)
        assert native.load().mistake_rate(offered, offered.hand, 1) == pytest.approx(rate)
        rates.add(rate)
    assert len(rates) > 3


@pytest.mark.parametrize(
    "title", [title for title in book.TITLES if title.rules is Rules.SQUARES], ids=str
)
def test_placements_out_of_the_book_get_the_values_of_a_search_for_each(title):
    rng, results = Random(5), set()
    while len(results) < 2:
        position = random_position(title.variant, 9, rng, quiet=False)
        alone = {move: move_score(position, move, search_score) for move in position.legal_moves}
        values = move_values(position)
        assert values == {move: Value.from_score(score, 12) for move, score in alone.items()}
        results |= {value.result for value in values.values()}
