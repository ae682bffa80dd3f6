import pytest

from tests.support.people import SHORT_GAME, at_once, play_both, words


def test_an_accepted_draw_ends_the_game(friends, alice, bob):
    alice.post(friends, "offer", offer="draw")
    assert "Alice offers a draw" in bob.read(friends)
    assert alice.post(friends, "accept", offer="draw").status_code == 409
    bob.post(friends, "accept", offer="draw")
    assert (bob.state(friends)["ending"], bob.state(friends)["winner"]) == ("agreement", None)


@pytest.mark.parametrize("offer", ["draw", "takeback"])
@pytest.mark.parametrize("end", ["decline", "withdraw", "move"])
def test_an_offer_declined_withdrawn_or_played_past_is_gone(friends, alice, bob, offer, end):
    alice.play(friends, "7")
    alice.post(friends, "offer", offer=offer)
    assert (alice if end == "withdraw" else bob).post(friends, end, offer=offer, move="b2").location
    assert "no longer open" in words(bob.post(friends, "accept", offer=offer))


def test_an_offer_does_not_outdate_the_opponents_move(friends, alice, bob):
    version = alice.state(friends)["version"]
    bob.post(friends, "offer", offer="draw")
    assert alice.move(friends, "7", version=version).status_code == 303


@pytest.mark.parametrize("action", ["offer", "resign"])
def test_a_request_that_crosses_the_opponents_move_still_counts(friends, alice, bob, action):
    version = bob.state(friends)["version"]
    alice.play(friends, "7")
    assert alice.post(friends, action, offer="draw", version=version).status_code == 409
    assert bob.move(friends, "b2", version=version).status_code == 409
    assert bob.post(friends, action, offer="draw", version=version).status_code == 303


@pytest.mark.parametrize(("step", "said"), [("accept", "accepted"), ("decline", "declined")])
def test_the_asker_is_told_the_answer_until_the_next_move(friends, alice, bob, step, said):
    alice.play(friends, "7")
    alice.post(friends, "offer", offer="takeback")
    assert "<title>Alice asks for a takeback" in bob.get(friends).text
    bob.post(friends, step, offer="takeback")
    assert f"Bob {said} the takeback." in alice.read(friends)
    play_both(friends, alice, bob, "c" if step == "accept" else "b2")
    assert said not in alice.read(friends)


def test_a_form_from_before_a_takeback_is_refused_though_the_move_count_matches(
    friends, alice, bob
):
    alice.play(friends, "7")
    version = bob.state(friends)["version"]
    alice.post(friends, "offer", offer="takeback")
    bob.post(friends, "accept", offer="takeback")
    alice.play(friends, "c")
    assert bob.move(friends, "b2", version=version).status_code == 409
    assert bob.state(friends)["moves"] == ["c"]


def test_a_takeback_cannot_be_asked_for_before_moving(friends, alice):
    assert "no move of yours" in words(alice.post(friends, "offer", offer="takeback"))


def test_a_friend_cannot_undo_alone(friends, alice):
    alice.play(friends, "7")
    assert alice.post(friends, "undo").status_code == 409


def test_rematch_clicked_by_both_at_once_makes_exactly_one_game(friends, alice, bob):
    play_both(friends, alice, bob, SHORT_GAME)
    tabs = [person.another_tab() for person in (alice, bob) * 3]
    at_once(*(lambda tab=tab: tab.post(friends, "offer", offer="rematch") for tab in tabs))
    rematch = f"/g/{alice.state(friends)['rematch']}"
    assert alice.get("/").text.count('href="/g/') == 2
    assert (alice.move(rematch, "7").status_code, bob.move(rematch, "7").status_code) == (409, 303)


def test_rematches_keep_the_settings_and_the_series_score(alice, bob):
    game = alice.start("friend", name="Alice", rules="squares", clock="blitz")
    bob.post(game, "join", name="Bob")
    for loser in (bob, bob, None):
        if loser:
            loser.post(game, "resign")
        else:
            for person in (alice, bob):
                person.post(game, "offer", offer="draw")
        alice.post(game, "offer", offer="rematch")
        game = bob.post(game, "accept", offer="rematch").location
    assert (alice.state(game)["rules"], alice.state(game)["clock"]) == ("squares", "blitz")
    assert "Alice you series score 2½ 3:00 Bob away series score ½" in alice.read(game)
