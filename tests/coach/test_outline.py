"""What is said about all the branches of a proof at once, checked in each by the rules."""

from tests.coach.samples import VARIANTS
from tests.coach.test_proofs import losses, open_cells
from webapp.coach import outline
from webapp.coach.proof import defences, prove
from webapp.coach.threats import safe_pieces
from webapp.engine.solver import move_values
from webapp.text import outline as outline_text
from webapp.text.sides import MOVERS


def every_loss():
    return (loss for variant in VARIANTS for loss in losses(variant))


def every_turn():
    for start, winner in every_loss():
        for answers in outline.outline(start, winner):
            yield answers, MOVERS[winner]


def turns_in_proof(position, entries, winner, answered=False):
    """The position after the winner's next turn, in each branch."""
    if answered and position.turn is not winner:
        yield position
        return
    for move, then in entries:
        yield from turns_in_proof(position.play(move), then, winner, position.turn is winner)


def test_the_answers_are_those_of_the_proof_and_leave_no_branch_out():
    compared = 0
    for start, winner in every_loss():
        if (answers := outline.next_answers(start, winner)) and (proof := prove(start, winner)):
            assert [it.after for it in answers] == list(turns_in_proof(start, proof, winner))
            compared += 1
    assert compared


def test_an_outline_goes_on_only_through_cells_that_every_branch_has():
    lengths = set()
    for start, winner in every_loss():
        turns = outline.outline(start, winner)
        lengths.add(len(turns))
        for answers in turns[:-1]:
            assert len({tuple(open_cells(it.after)) for it in answers}) == 1
    assert max(lengths) > 2


def test_the_winner_uses_one_cell_for_every_safe_piece_when_that_is_as_quick():
    found = 0
    for start, winner in every_loss():
        answers = outline.next_answers(start, winner)
        if answers[1:] and start.hand is None:
            values = [move_values(start.play(pick)) for pick in defences(start)]
            quickest = [{it for it in each if each[it] == max(each.values())} for each in values]
            if shared := set.intersection(*quickest):
                assert {it.place for it in answers} <= shared
                found += 1
    assert found


def test_every_answer_makes_three_in_one_of_the_key_lines():
    named = [(answers, outline.key_lines(answers)) for answers, _winner in every_turn()]
    assert any(lines[1:] for _answers, lines in named)
    for answers, lines in named:
        for it in answers if lines else ():
            placed = it.before.play(it.place)
            wins = [
                placed.completes(piece, cell)
                for piece in placed.tray
                for cell in placed.empty_cells
            ]
            made = {win.group for each in wins for win in each if it.place.cell in win.group.cells}
            assert made & set(lines)


def test_each_sentence_about_a_turn_holds_in_every_branch():
    def spoiled(it, said):
        blocks = [move for move in it.after.legal_moves if f"A block on {move} would" in said]
        return blocks and not set(blocks) & set(open_cells(it.after))

    def cells_named(it, said):
        return open_cells(it.after) and all(str(move) in said for move in open_cells(it.after))

    def only_blocks(it, _said):
        wins = {
            cell
            for piece in it.after.tray
            for cell in it.after.empty_cells
            if it.after.completes(piece, cell)
        }
        return {move.cell for move in open_cells(it.after)} <= wins

    claims = {
        "Then comes a trap": lambda it, _said: not open_cells(it.after),
        "the last safe piece": lambda it, _said: safe_pieces(it.after) == [it.after.hand],
        "can place": lambda it, said: f" on {it.place}." in said,
        "every choice, on": lambda it, said: str(it.place) in said,
        "A block on": spoiled,
        "Then a block on": cells_named,
        "every cell but": cells_named,
        "each loses later": lambda it, said: f"Then {len(open_cells(it.after))} cells" in said,
        "forces a block": only_blocks,
        "is forced": lambda it, said: open_cells(it.after) and only_blocks(it, said),
    }
    checked = set()
    for answers, winner in every_turn():
        said = outline_text.turn(answers, winner)
        for claim in (claim for claim in claims if claim in said):
            assert all(claims[claim](it, said) for it in answers), said
            checked.add(claim)
    assert checked == set(claims)


def test_the_words_beside_a_choice_always_say_what_is_left_to_the_loser():
    for answers, winner in every_turn():
        for it in answers:
            assert "Then " in outline_text.turn(outline.alike(it, answers), winner)
