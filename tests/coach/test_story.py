"""The order in which a proof is told, checked by the rules."""

from tests.coach.samples import every_variant
from tests.coach.test_proofs import losses, open_cells
from webapp.coach.story import losers_moves, story
from webapp.rules import Record


@every_variant
def test_a_story_tells_every_move_once_and_stops_at_every_choice(variant):
    for start, winner in losses(variant):
        *stops, end = story(start, winner, ())
        line = Record(start, end.line)
        assert line.position.outcome.winner is winner
        assert [it.told for it in (*stops, end)] == [0, *(len(it.line) for it in stops)]
        listed = {len(stop.line): set(stop.choices) for stop in stops}
        for ply, at in enumerate(line.positions[:-1]):
            if at.turn is not winner and len(choices := open_cells(at)) > 1:
                assert set(choices) <= listed[ply]


@every_variant
def test_any_choice_can_be_followed_and_gets_the_answer_that_was_named(variant):
    for start, winner in losses(variant):
        for number, stop in enumerate(story(start, winner, ())[:2]):
            before = losers_moves(Record(start, stop.line), winner)
            for move, answers in stop.choices.items():
                followed = story(start, winner, (*before, move))
                assert (followed[number].line, followed[number].followed) == (stop.line, move)
                reached = Record(start, followed[-1].line).positions
                assert not answers or any(it.after in reached for it in answers)
