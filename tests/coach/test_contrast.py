"""Where a mistake starts to matter, checked by the rules and against every legal move."""

from functools import cache

from tests.coach.samples import VARIANTS, reviews
from tests.coach.test_proofs import may_be_left_out
from webapp.coach.contrast import contrast
from webapp.coach.proof import winner_from
from webapp.coach.themes import Theme, themes_in
from webapp.coach.threats import killed_by, safe_from, safe_pieces, threats
from webapp.rules import Pick, Place, parse_move, parse_record
from webapp.text.contrast import what_changes


@cache
def contrasts():
    every = []
    for review in (review for variant in VARIANTS for review in reviews(variant)):
        for number in filter(review.loses_later, review.mistakes):
            start, mistake = review.record.positions[number - 1], review.record.moves[number - 1]
            if found := contrast(start, mistake):
                every.append((review, number, found))
    return every


def test_the_move_loses_at_once_in_one_game_only_and_only_the_real_game_is_lost():
    kinds = set()
    for review, number, found in contrasts():
        start, loser = review.record.positions[number - 1], review.mover(number)
        real, other = found.real.position, found.other.position
        kinds.add((found.saves, type(found.move)))
        assert found.real.start == found.other.start == start
        assert found.real.moves[0] == review.record.moves[number - 1]
        assert found.other.moves[0] in review.mistakes[number].best_moves
        assert found.swapped == (found.other.moves[1:] != found.real.moves[1:])
        assert {winner_from(at) for at in found.real.play(found.move).positions[1:]} == {
            loser.opponent
        }
        assert winner_from(other.play(found.move)) is not loser.opponent
        assert (real.turn is loser) == found.saves
        bad, good = (real, other) if found.saves else (other, real)
        assert may_be_left_out(bad, found.move)
        assert not may_be_left_out(good, found.move)
        after = bad.play(found.move)
        pieces = after.tray if after.hand is None else [after.hand]
        if found.saves and not found.lines:
            assert safe_pieces(other.play(found.move)) == [found.real.moves[0].piece]
        assert all(any(after.completes(it, line.cell) for it in pieces) for line in found.lines)
    assert kinds == {(saves, kind) for saves in (True, False) for kind in (Pick, Place)}


def test_a_quiet_mistake_is_traced_to_the_line_that_it_fills():
    record = parse_record("9 d3 8 a2 6 b2 1 c4 e c2 3 d1 d c1 5 a4 b")
    found = contrast(record.position, parse_move("a3"))
    assert what_changes(found) == (
        "After a better move, that plan would fail:"
        " with three in column a (hollow) too, a1 would leave no safe piece."
    )


def test_without_the_lines_that_are_named_the_better_game_has_a_piece_to_give():
    named = [found for *_, found in contrasts() if found.saves and found.lines]
    assert named
    for found in named:
        real, other = (game.play(found.move).position for game in (found.real, found.other))
        spared = [other.hand] if isinstance(found.move, Pick) else safe_pieces(other)
        unnamed = [it for it in threats(real) if it.group not in [it.group for it in found.lines]]
        assert safe_from(unnamed, spared)


def test_a_better_move_is_said_to_block_only_a_line_that_has_three_pieces():
    blocks = [found for *_, found in contrasts() if "would block" in what_changes(found)]
    assert blocks
    for found in blocks:
        blocked = killed_by(found.other.start, found.other.moves[0])
        assert {line.group for line in found.lines} <= {line.group for line in blocked}


def test_the_better_move_blocks_a_line_whenever_the_lesson_says_to():
    taught = [found for review, n, found in contrasts() if themes_in(review)[n] is Theme.KILLING]
    assert taught
    assert all(killed_by(found.other.start, found.other.moves[0]) for found in taught)
