"""Links as chat apps deliver them."""

import re
from urllib.parse import quote

import pytest

from tests.support.people import SHORT_GAME

ENDINGS = [".", '"', ">", ").", "!", "?!", "…", "”", "’", "»", "。", "*", "_", "]", ",", "/"]
ENDINGS += ["—", "-", "'s", "’s.", "।", "؟", "،", "\u200b", "`"]


def test_every_link_opens_with_the_end_of_its_sentence_stuck_to_it(alice):
    game = alice.start()
    alice.play(game, SHORT_GAME)
    for link in (
        game,
        f"{game}.json",
        f"{game}/review",
        f"{game}/review?ply=3",
        "/puzzles/c466abfa",
        "/rules?step=2",
        "/analysis?moves=7+b2&rules=standard",
        "/analysis.svg?board=1...............&hand=-&rules=squares",
    ):
        assert alice.get(link).status_code == 200
        for ending in ENDINGS:
            assert alice.get(link + ending).location == link, ending


def test_so_does_a_private_link(friends, alice, carol):
    link = re.search(r'value="(\S+/seat#\w+)"', alice.post(friends, "link").text)[1]
    for stuck in [*ENDINGS, *map(quote, ENDINGS)]:  # as typed, and as a browser sends them
        assert carol.post(friends, "seat", secret=link + stuck).status_code == 303, stuck


def test_the_dots_that_end_a_board_are_not_punctuation(alice):
    assert alice.get("/analysis.svg?hand=7&board=1...............").status_code == 200


def test_a_slash_before_the_query_is_forgiven(alice):
    assert alice.get("/analysis/?moves=7").location == "/analysis?moves=7"


@pytest.mark.parametrize("path", ["//elsewhere.example/.", "/\\elsewhere.example."])
def test_mending_a_link_never_leads_off_the_site(alice, path):
    response = alice.get("/", environ_overrides={"PATH_INFO": path})
    assert (response.status_code, response.location) == (404, None)


def test_a_new_game_survives_being_lower_cased(alice):
    for game in [alice.start() for _ in range(5)]:
        for retyped in (game.lower(), f"/g/{game[3:].upper()}"):
            assert alice.get(retyped).status_code == 200
