from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.rules import Pick, Position, Rules, RulesError, parse_position
from webapp.rules.protocol import parse_reply, parse_request, write_reply, write_request

PLACE = (Path(__file__).parents[1] / "data" / "bot" / "place.txt").read_text()
POSITION = parse_position("..1.....a0ef9..c 7")


def test_the_sample_request_reads_and_writes_back():
    assert parse_request(PLACE) == POSITION
    assert write_request(POSITION) == PLACE


@pytest.mark.parametrize(
    "text",
    [
        PLACE.replace("\n", "\r\n"),
        PLACE.replace("\n", "\r"),
        "\ufeff" + PLACE,
        "\n" + PLACE.replace("\n", "\n \n"),
        PLACE.replace(" ", " \t ").replace("\n", "  \n "),
        PLACE.lower(),
        PLACE.replace("2\n3\n4\n5\n6\n8\n11\n13\n", "2 3 4 5 6 8 11 13\n"),
        PLACE.replace("\n", " "),
        PLACE.replace(" ", ", "),
        PLACE.replace("-", "\u2212"),
    ],
    ids=["CRLF", "CR", "BOM", "blank lines", "spaces", "case", "pieces", "flat", "commas", "minus"],
)
def test_an_untidy_request_reads_the_same(text):
    assert parse_request(text) == POSITION


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (PLACE, "", "ends before the player"),
        (PLACE, "1\nPICK\n-1 -1 -1 -1\n", "ends before row 2"),
        ("1\nPLACE", "3\nPLACE", "1 or 2"),
        ("PLACE", "MOVE", "Expected PICK or PLACE"),
        ("10 0 14 15", "10 0 14", "Row 3 of the board needs 4 numbers but has 3"),
        ("10 0 14 15", "10 0 14 16", "“16” on the board is not a piece"),
        ("10 0 14 15", "10 0 14 " + "9" * 5000, "on the board is not a piece"),
        ("10 0 14 15", "10 0 14 14", "Piece 14 appears more than once"),
        ("10 0 14 15", "10 0 14 -1", "Piece 15 is neither"),
        ("10 0 14 15", "10 8 14 15", "game is over .row 3: four blue pieces"),
        ("12\n8\n", "12\n9\n", "N is 9"),
        ("12\n8\n", "12\nmany\n", "N, the number of unused pieces, cannot be"),
        ("13\n7\n", "13\n", "not 8 unused and 1 to place"),
        ("13\n7\n", "13\n13\n", "Piece 13 appears more than once"),
        ("13\n7\n", "13\n-1\n", "“-1” after N is not a piece"),
        ("13\n7\n", "13\n7" + " " * 70_000, "64 KB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_contradictory_request_names_its_fault(old, new, cause):
    with pytest.raises(RulesError, match=cause):
        parse_request(PLACE.replace(old, new))


def test_a_block_ends_the_game_only_under_the_squares_rules():
    request = write_request(parse_position("01..23.......... -"))
    assert parse_request(request, Rules.STANDARD).placed == 4
    with pytest.raises(RulesError, match="block a1–b2"):
        parse_request(request, Rules.SQUARES)


def test_every_position_and_move_of_a_game_survives_the_protocol():
    rng = Random(1)
    positions = []
    for _ in range(20):
        position = Position()
        while not position.outcome:
            move = rng.choice(position.legal_moves)
            assert parse_request(write_request(position)) == position
            assert parse_reply(write_reply(move), position) == move
            positions.append(position)
            position = position.play(move)
    assert any(not position.tray for position in positions), "No game reached N = 0."


def test_a_reply_may_be_untidy():
    assert parse_reply(" 0\r\n", Position()) == Pick(0)


@pytest.mark.parametrize("reply", ["", "7", "4 0", "1 2 3", "b2"])
def test_a_placement_must_be_a_row_and_a_column(reply):
    with pytest.raises(RulesError, match="not a row and a column"):
        parse_reply(reply, POSITION)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, len(PLACE)), st.integers(0, 5), st.text(max_size=5))
def test_a_corrupted_request_is_refused_or_is_a_playable_position(start, length, insert):
    try:
        position = parse_request(PLACE[:start] + insert + PLACE[start + length :])
    except RulesError:
        return
    assert position.checked().legal_moves
