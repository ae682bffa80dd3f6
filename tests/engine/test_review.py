from random import Random

import pytest

from webapp.engine import explain
from webapp.engine.review import Review, Verdict, judge
from webapp.engine.solver import move_values, solve
from webapp.engine.value import Result, Value
from webapp.rules import Position, Record, Rules, parse_move, parse_position

SAMPLE = parse_position("..1.....a0ef9..c 7")


def explained(position, move):
    verdict = judge(position, parse_move(move))
    return (
        explain.fault(position, parse_move(move), verdict.played, verdict.best),
        explain.remedy(position, verdict.best_moves, verdict.best),
    )


@pytest.mark.parametrize(
    ("result", "placements", "words"),
    [
        ("win", 1, "win in 1"),
        ("win", 2, "win in 1"),
        ("win", 3, "win in 2"),
        ("loss", 8, "loss in 4"),
        ("draw", None, "draw"),
    ],
)
def test_values_count_the_winners_own_placements(result, placements, words):
    assert explain.in_words(Value(Result(result), placements)) == words


def test_a_losing_placement_is_explained():
    assert explained(SAMPLE, "b2") == (
        "After b2, every piece you can hand over loses within 4 turns.",
        "a1 held the draw, as did 6 other moves.",
    )


def test_a_losing_gift_names_the_group_it_completes():
    fault, _ = explained(parse_position("1...4d.e...29... -"), "7")
    assert fault == "This piece completes row 2: four tall pieces."


def test_a_missed_win_is_explained_and_its_line_is_the_win():
    position = parse_position("0...3...9....... a")
    assert explained(position, "d4") == (
        "That placement misses a win on the spot.",
        "a4 completed column a: four short pieces.",
    )
    assert judge(position, parse_move("d4")).line == (parse_move("a4"),)


def test_a_hint_says_how_many_moves_would_lose():
    assert explain.hint(SAMPLE, move_values(SAMPLE))[1] == (
        "It holds the draw; 2 of 9 choices would lose."
    )


@pytest.mark.parametrize("seed", range(6))
def test_the_review_of_a_random_game_agrees_with_the_solver(seed):
    rng = Random(seed)
    record = Record(Position(list(Rules)[seed % 2]))
    while not record.position.outcome:
        record = record.play(rng.choice(record.position.legal_moves))
    review = Review(record, tuple(map(judge, record.positions, record.moves)))

    leader = None
    for number, verdict in enumerate(review.verdicts, start=1):
        assert Verdict.from_json(verdict.to_json()) == verdict
        assert verdict.best == solve(record.positions[number - 1])
        assert verdict.mistake == (review.leader(number) != leader)
        leader = review.leader(number)
        if verdict.mistake:
            assert Record(record.positions[number - 1], verdict.line).position.outcome.winner
    assert leader == record.position.outcome.winner
    assert review.decisive(leader) == max(review.mistakes)
