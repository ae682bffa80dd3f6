import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    PHONE,
    close_sheets,
    more,
    play,
    press,
    says,
    state,
)
from tests.support.people import DRAWN_GAME, SHORT_GAME

SAMPLE = "..1.....a0ef9..c 7"
SHORT_REVIEW = f"/review/{SHORT_GAME}".replace(" ", "_")


def test_a_review_leads_with_the_deciding_move_and_can_be_stepped_through(visit):
    page = visit(SHORT_REVIEW)
    says(page, "Move 7 decided the game")
    says(page, "This piece completes column a: four short pieces.")
    page.keyboard.press("ArrowRight")
    says(page, "The first player found the win")
    page.get_by_label("First move").click()
    says(page, "The start")
    page.click("#move-2")
    says(page, "A draw, if nobody makes a mistake")
    page.locator("#timeline g").nth(3).click()
    says(page, "on a2")
    page.reload()
    says(page, "on a2")


def test_on_a_phone_the_list_of_moves_leaves_the_board_in_view(visit):
    page = visit(f"/analysis?moves={DRAWN_GAME}&hide=1", **PHONE)
    press(page, "Moves")
    page.tap("#move-30")
    expect(page.locator("#move-30")).to_have_attribute("aria-current", "step")
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    board, sheet = (page.locator(part).bounding_box() for part in ("#board", "#history"))
    assert board["y"] + board["height"] <= sheet["y"]


def test_on_a_phone_a_tap_on_a_mistake_brings_the_board_into_view(visit):
    page = visit(SHORT_REVIEW, **PHONE)
    says(page, "decided the game")
    expect(page.locator("#prompt")).to_be_in_viewport(ratio=1)
    page.get_by_label("First move").tap()
    press(page, "Key moves")
    page.tap("#go-7")
    expect(page.locator("#a4 .opening")).to_have_text("short")
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)


def test_on_a_slow_connection_no_step_is_dropped(visit):
    page, held = visit(f"/analysis?moves={SHORT_GAME}&hide=1"), []
    page.route("**/analysis?*", lambda route: held.append(route), times=1)
    for _ in range(4):
        page.keyboard.press("ArrowLeft")
    expect(page.locator("#back.pending")).to_be_visible()
    held[0].continue_()
    expect(page.locator("#move-4")).to_have_attribute("aria-current", "step")


def test_a_mistake_can_be_played_out_and_retried_and_the_game_played_on(visit):
    page = visit(f"/review/{SAMPLE} b2".replace(" ", "_"))
    says(page, "That leaves 4 safe pieces. The second player can place any of those pieces on b1")
    expect(page.get_by_text("a1 would have led to a draw")).to_be_hidden()
    press(page, "Better")
    says(page, "a1 would have led to a draw")
    expect(page.locator("#a1.better, #b2.marked")).to_have_count(2)
    page.click("#line")
    page.locator("#picture-1 .answer a:not([aria-current])").first.click()
    page.wait_for_url("**#picture-2")
    expect(page.locator("#picture-2")).to_be_in_viewport()
    press(page, "Try the moves")
    press(page, "Best moves")
    says(page, "Best moves, 2 of")
    page.get_by_label("Pause").click()
    expect(page.get_by_label("Play the moves")).to_be_visible()
    expect(page.locator("[data-background]")).to_have_count(0)
    page.get_by_label("Last move", exact=True).click()
    says(page, "Quarto! The second player wins")
    press(page, "Back")
    press(page, "Find a better move")
    play(page, "b1")
    says(page, "That move is wrong")
    press(page, "Try again")
    play(page, "c4")
    says(page, "After that move, you can still draw")
    press(page, "Play on")
    says(page, "Give the computer a piece")
    assert state(page)["board"] == "..1.....a0ef9.7c"


def test_the_analysis_board(visit):
    page = visit("/analysis")
    more(page, "Paste a position or a game")
    page.fill("textarea", "..1.....a0ef9..1 7")
    press(page, "Load")
    expect(page.get_by_role("alert")).to_contain_text("more than once")
    expect(page.locator("textarea")).to_have_value("..1.....a0ef9..1 7")
    page.fill("textarea", SAMPLE)
    press(page, "Load")
    expect(page.locator("#b2")).to_have_text("loss in 4")
    play(page, "b2")
    says(page, "First player: give a piece")
    says(page, "The second player can win in 4 turns")
    page.keyboard.press("ArrowLeft")
    play(page, "a1")
    expect(page).to_have_url(re.compile("moves=a1&rules=standard$"))
    expect(page.get_by_label("Game record", exact=True)).to_have_value(f"{SAMPLE} a1")
    press(page, "Hide answers")
    expect(page.locator(".badge")).to_have_count(0)
    page.go_back()
    expect(page.locator(".badge")).to_have_count(8)
    press(page, "Share")
    with page.expect_download() as download:
        press(page, "Save the board as a picture (SVG)")
    assert "7.1.....a0ef9..c" in download.value.path().read_text()
    close_sheets(page)
    more(page, "Play from this position")
    press(page, "Play a friend")
    page.wait_for_url("**/g/*")
    assert state(page)["board"] == "7.1.....a0ef9..c"


def test_a_real_board_is_copied_and_its_variant_switched(visit):
    page = visit("/analysis?hide=1", **PHONE)
    press(page, "Set up")
    for control in "piece-12 a1 b2 piece-3 piece-5 c3 a1 d4 c3 take-off piece-7 to-hand".split():
        page.tap(f"#{control}:not([aria-disabled])")
    expect(page.locator("#stage")).to_have_attribute("data-position", ".....3.........c 7")
    press(page, "Done")
    page.wait_for_url("**/analysis?*")
    play(page, "a1")
    more(page, "Change the rules")
    page.locator("#switch").get_by_label("2×2 squares").check()
    press(page, "Keep this position")
    expect(page.locator("#stage")).to_have_attribute("data-position", "7....3.........c - squares")


def test_the_lesson_leads_to_a_first_game(visit):
    page = visit("/rules?step=5")
    for move, answer, then in [
        ("d1", "That cell does not win", "Try again"),
        ("c3", "four hollow pieces", "Next step"),
        ("c3", "ready to play", "Play your first game"),
    ]:
        play(page, move)
        says(page, answer)
        press(page, then)
    page.wait_for_url("**/g/*")
    assert state(page)["level"] == "beginner"


def test_done_waits_for_the_last_piece_on_a_slow_network(visit):
    page, held = visit("/analysis/setup?chosen=c"), []
    page.route("**/analysis/setup?*", lambda route: held.append(route), times=1)
    page.click("#a1")
    press(page, "Done")
    held[0].continue_()
    page.wait_for_url("**/analysis?*")
    expect(page.locator("#stage")).to_have_attribute("data-position", "c............... -")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (375, 667)])
def test_a_long_explanation_is_never_covered_by_the_board(visit, width, height):
    address = "/proof?position=7.c01.e42...b6.5+-&after=f&tries=d3+9"
    page = visit(address, viewport={"width": width, "height": height}, locale="de")
    text, board, tools = (
        page.locator(it).bounding_box() for it in ("#prompt p", "#board", "#actions")
    )
    assert text["y"] + text["height"] <= board["y"]
    assert width == 320 or tools["y"] + tools["height"] <= height + 1
