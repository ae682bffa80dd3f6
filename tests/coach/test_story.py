"""The order in which a proof is told, checked by the rules."""

from itertools import pairwise

from tests.coach.samples import every_variant
from tests.coach.test_proofs import ODD_BUT_LOST, losses, open_cells
from webapp.coach import proof
from webapp.coach.story import story
from webapp.rules import Record, parse_record
from webapp.text.turning_point import how_it_loses


@every_variant
def test_a_story_lists_every_choice_where_it_stops_and_follows_the_first(variant):
    for start, winner in losses(variant):
        told = story(start, winner)
        assert Record(start, told.main[-1].line).position.outcome.winner is winner
        assert [stop.told for stop in told.main] == [0, *(len(it.line) for it in told.main[:-1])]
        for stops in [told.main[:-1], *told.others.values()] if told.whole else []:
            for stop, later in pairwise([*stops, None]):
                choices = open_cells(Record(start, stop.line).position)
                assert set(choices) <= set(stop.choices) or len(choices) == 1
                if later and stop.choices:
                    assert later.line[len(stop.line)] == next(iter(stop.choices))
        first = next((list(stop.choices) for stop in told.main if stop.choices), [])
        assert set(told.others) == set(first[1:])


@every_variant
def test_a_block_is_said_to_be_forced_only_if_one_helps(variant):
    for start, winner in losses(variant):
        for stop in story(start, winner).main:
            for point in filter(None, stop.choices.values()):
                said = how_it_loses(point)
                if point.at_once or point.runs_down:
                    assert ("delays the trap" in said) == bool(point.forced)
                    assert ("no cell leaves" in said) != bool(point.forced)


def test_a_proof_that_is_too_large_has_only_its_main_line(monkeypatch):
    start = parse_record(ODD_BUT_LOST).position
    winner = proof.winner_from(start)
    assert story(start, winner).others
    monkeypatch.setattr(proof, "MOST_ENTRIES", 1)
    told = story(start, winner)
    assert (told.whole, told.others, told.main[-1].line) == (False, {}, proof.forced_line(start))
