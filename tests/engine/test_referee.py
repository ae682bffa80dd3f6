from webapp.engine.referee import play_match
from webapp.rules import Pick, Rules
from webapp.rules.errors import Illegal


def first_legal_move(position):
    return position.legal_moves[0]


def test_the_contestants_take_turns_to_start():
    # Pieces 0 to 3 fill row 1, so whoever starts places the winning fourth.
    games = play_match((first_legal_move, first_legal_move), Rules.STANDARD, 4)
    assert [game.winner for game in games] == [0, 1, 0, 1]


def test_an_illegal_move_forfeits_the_game():
    [game] = play_match((first_legal_move, lambda position: Pick(5)), Rules.STANDARD, 1)
    assert game.winner == 0
    assert game.forfeit.reason is Illegal.MUST_PLACE
    assert str(game.record) == "0"
