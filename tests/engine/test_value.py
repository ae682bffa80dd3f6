from itertools import combinations

from webapp.engine.value import Result, Value


def test_quick_wins_are_best_and_quick_losses_worst():
    ascending = [
        Value(Result.LOSS, 1),
        Value(Result.LOSS, 9),
        Value(Result.DRAW),
        Value(Result.WIN, 9),
        Value(Result.WIN, 1),
    ]
    assert all(worse < better for worse, better in combinations(ascending, 2))


def test_a_score_counts_the_cells_left_empty():
    assert Value.from_score(9, empty_cells=9) == Value(Result.WIN, 1)
    assert Value.from_score(-1, empty_cells=9) == Value(Result.LOSS, 9)
    assert Value.from_score(0, empty_cells=9) == Value(Result.DRAW)
