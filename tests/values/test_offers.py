import pytest

from webapp.games.values.offers import Answer, Offer, Offers, Proposal
from webapp.rules import Player

ONE, TWO = Player


@pytest.mark.parametrize("kind", [Proposal.DRAW, Proposal.TAKEBACK])
def test_the_opponents_move_declines_an_offer_and_its_maker_is_told_until_they_move(kind):
    offers = Offers().made(Offer(kind, ONE)).after_move(TWO).after_move(TWO)
    assert (offers.open, offers.answer_to(ONE)) == (None, Answer(kind, ONE, accepted=False))
    assert offers.answer_to(TWO) is None
    assert offers.after_move(ONE) == Offers()


def test_ones_own_move_keeps_a_draw_offer_but_drops_a_takeback_request():
    assert Offers(Offer(Proposal.DRAW, ONE)).after_move(ONE).open == Offer(Proposal.DRAW, ONE)
    assert Offers(Offer(Proposal.TAKEBACK, ONE)).after_move(ONE) == Offers()


def test_an_answer_outlasts_the_other_sides_offer_but_not_ones_own():
    declined = Offers(Offer(Proposal.DRAW, ONE)).answered(accepted=False)
    assert declined.made(Offer(Proposal.TAKEBACK, TWO)).withdrawn() == declined
    assert declined.made(Offer(Proposal.DRAW, ONE)).answers == ()
