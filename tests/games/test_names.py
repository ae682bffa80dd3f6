import pytest

from tests.support.people import words

WELCOME = [
    "李", "Zoë", "محمد", "שרה", "नमस्ते", "Ольга", "👩‍👩‍👧", "🏴󠁧󠁢󠁷󠁬󠁳󠁿", "❤️", "🫨", "می\u200cخواهم",
    "You Li", "Young", "J. R. Smith", "Player", "007", ":-)",
]  # fmt: skip
INVISIBLE = ["\u200b", "\u200d\u200d", "\u3164", "\u2800", "\u0301", "\ufe0f", "\u00ad \u2060"]
THE_SITES_OWN = [
    "You", " yOU! ", "Y\u200bou", "\uff39ou", "Y\u043eu", "Y o u", "Your friend", "The computer",
    "computer", "Player 1", "player2", "A friend", "You win. Bob", "Bob wins. You",
]  # fmt: skip


def test_names_in_any_script_and_emoji_with_joiners_are_welcome(alice, bob):
    for name in WELCOME:
        assert f"{name} invites you" in bob.read(alice.start("friend", name=name))


@pytest.mark.parametrize(
    ("names", "cause"), [(INVISIBLE, "can be seen"), (THE_SITES_OWN, "mistaken for")]
)
def test_a_name_that_would_confuse_is_refused_from_host_and_guest(alice, bob, names, cause):
    game = alice.start("friend")
    for name in names:
        hosting = alice.client.post("/games", data={"opponent": "friend", "name": name})
        for response in (hosting, bob.post(game, "join", name=name)):
            assert (response.status_code, cause in words(response)) == (400, True), name
    assert alice.state(game)["status"] == "waiting"


def test_a_guest_cannot_look_like_the_host(alice, bob):
    game = alice.start("friend", name="Sam Lee")
    for name in ("Sam Lee", "SAM  LEE.", "S\u0430m Lee", "Sam\u200b Lee", "Sam Lee\u3164"):
        assert "already goes by" in words(bob.post(game, "join", name=name)), name
    assert bob.post(game, "join", name="Sam Li").status_code == 303


@pytest.mark.parametrize("pair", [("👩", "👨"), (":-)", ":-("), ("राम", "रीमा"), ("Zoe", "Zoë")])
def test_names_that_look_different_can_meet(alice, bob, pair):
    assert bob.post(alice.start("friend", name=pair[0]), "join", name=pair[1]).status_code == 303
