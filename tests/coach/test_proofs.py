"""Proofs, themes and praise, each checked by the rules alone or against every legal move."""

import re

from tests.coach.samples import every_variant, reviews
from webapp.coach import proof
from webapp.coach.outline import next_answers
from webapp.coach.proof import prove, winner_from
from webapp.coach.review import Praise, deciding_move, judge
from webapp.coach.themes import Theme, theme_of
from webapp.coach.threats import effect_of, opposed, safe_pieces, spoilers, threats
from webapp.engine.solver import move_values
from webapp.engine.value import Result
from webapp.rules import Pick, Place, Record, parse_record
from webapp.text import proof as proof_text
from webapp.text import review as review_text
from webapp.text.sides import MOVERS

ODD_BUT_LOST = "2 b3 0 b2 9 a3 1 d2 5 a1 3 c4 d b1 4 d3 e b4 6 d4 c a4"


def wins_now(position):
    """Whether the player to move can end the game in their favour, by placing or by calling."""

    def won(after):
        return after.outcome and after.outcome.winner is position.turn

    placed = [position.play(move) for move in position.legal_moves if isinstance(move, Place)]
    called = [at.play(call) for at in (position, *placed) for call in at.winning_calls]
    return any(map(won, placed + called))


def may_be_left_out(position, move):
    after = position.play(move)
    if isinstance(move, Pick):
        return wins_now(after)
    picks = after.legal_moves
    return isinstance(move, Place) and picks and all(wins_now(after.play(it)) for it in picks)


def check(position, entries, winner):
    """Return how many entries the proof has."""
    listed = [entry.move for entry in entries]
    if position.outcome:
        assert (position.outcome.winner, listed) == (winner, [])
    elif position.turn is winner:
        assert len(listed) == 1
    else:
        assert all(may_be_left_out(position, it) for it in position.legal_moves if it not in listed)
    return sum(1 + check(position.play(move), then, winner) for move, then in entries)


def losses(variant):
    for review in reviews(variant):
        for number, verdict in review.mistakes.items():
            if verdict.played.result is Result.LOSS:
                yield review.record.positions[number], review.mover(number).opponent


@every_variant
def test_a_proof_answers_every_choice_and_ends_only_in_wins(variant):
    proofs = [(start, prove(start, winner), winner) for start, winner in losses(variant)]
    sizes = [check(*each) for each in proofs if each[1] is not None]
    assert 0 < max(sizes) <= proof.MOST_ENTRIES


@every_variant
def test_the_line_of_a_review_is_a_branch_of_its_proof(variant):
    for start, winner in losses(variant):
        line = Record(start, proof.forced_line(start))
        steps = zip(line.positions, line.moves, strict=False)
        choices = tuple(move for position, move in steps if position.turn is not winner)
        assert proof.follow(start, winner, choices) == line
        assert line.position.outcome.winner is winner


def open_cells(position):
    """The placements after which some piece can be given that does not win."""
    return [it for it in position.legal_moves if not may_be_left_out(position, it)]


@every_variant
def test_every_mistake_has_an_explanation(variant):
    for review in reviews(variant):
        for number in review.mistakes:
            after, winner = review.record.positions[number], review.mover(number).opponent
            answers = next_answers(after, winner) if review.loses_later(number) else []
            assert bool(answers) == review.loses_later(number)
            assert review_text.why(review, number, MOVERS, answers).endswith(".")


def test_a_proof_is_withheld_exactly_when_it_passes_the_limit(monkeypatch):
    start = parse_record(ODD_BUT_LOST).position
    winner = winner_from(start)
    size = check(start, prove(start, winner), winner)
    for limit, given in [(size, True), (size - 1, False)]:
        monkeypatch.setattr(proof, "MOST_ENTRIES", limit)
        assert (prove(start, winner) is not None) == given


def follows_advice(theme, position, move):
    """Whether a placement does what the theme's lesson says to do."""
    effect, after = effect_of(position, move), position.play(move)
    return {
        Theme.KILLING: effect.blocks,
        Theme.MAKING: not effect.makes,
        Theme.FORCING: effect.makes,
        Theme.PARITY: len(safe_pieces(after)) % 2,
        Theme.OPPOSITES: not opposed(threats(after)),
        Theme.BLOCKS: safe_pieces(after),
    }.get(theme)


@every_variant
def test_no_mistake_links_to_a_lesson_whose_advice_it_followed(variant):
    for position in (at for review in reviews(variant) for at in review.record.positions[:-1]):
        for move in position.legal_moves if not position.uncalled else ():
            if (verdict := judge(position, move)).mistake:
                theme = theme_of(position, move, verdict)
                if isinstance(move, Place) and not wins_now(position):
                    assert not follows_advice(theme, position, move), (position, move, theme)
                elif isinstance(move, Pick):
                    gift = move.piece not in safe_pieces(position)
                    assert gift == (theme in (Theme.THREATS, Theme.BLOCKS))


def test_an_odd_count_that_loses_links_to_the_lesson_on_when_counting_fails():
    record = parse_record(ODD_BUT_LOST)
    before, move = record.positions[-2], record.moves[-1]
    assert len(safe_pieces(record.position)) == 3
    assert theme_of(before, move, judge(before, move)) is not Theme.PARITY


@every_variant
def test_praise_is_deserved_and_the_quick_deciding_move_is_the_reviews(variant):
    for review in reviews(variant):
        record, winner = review.record, review.record.position.outcome.winner
        for number, kind in review.good_moves.items():
            values = move_values(record.positions[number - 1])
            if kind is Praise.ONLY_MOVE:
                held = [move for move in values if values[move].result is not Result.LOSS]
                assert held == [record.moves[number - 1]]
            else:
                assert {winner_from(at) for at in record.positions[number - 1 :]} == {winner}
        if winner:
            assert deciding_move(record, winner, winner_from) == review.decisive(winner)


@every_variant
def test_every_cell_that_loses_at_once_is_named_once_with_lines_that_take_every_piece(variant):
    for start, winner in losses(variant):
        for at in Record(start, proof.forced_line(start)).positions[:-1]:
            if at.turn is winner or at.hand is None or at.uncalled:
                continue
            losing = [it for it in at.legal_moves if proof.loses_at_once(at, it)]
            reasons = proof_text.why_cells_lose(at)
            cells = " ".join(re.match("Placing on (.*?) (makes|still)", it)[1] for it in reasons)
            assert sorted(re.findall(r"\w\d", cells)) == sorted(map(str, losing))
            for move in losing:
                after, lines = at.play(move), spoilers(at, move)
                for piece in after.tray:
                    wins = {it.group for line in lines for it in after.completes(piece, line.cell)}
                    assert wins & {line.group for line in lines}
