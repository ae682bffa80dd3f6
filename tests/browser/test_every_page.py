"""A walk through every page and state, checked for accessibility and for fitting the screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import (
    PHONE,
    join,
    play,
    play_both,
    press,
    puzzle_for,
    says,
    solution_of,
    start,
    start_from,
)
from tests.support.people import SHORT_GAME

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
LONG_NAME = "Maximiliana Featherstonehaugh"


def walk(visit, **options):
    """Yields a name and a page for each state."""
    page = visit(**options)
    yield "home", page
    yield "invite", start(page, "Invite a friend", "3 min + 2 s")
    yield "invitation", visit(page.url, **options)
    guest = join(visit, page, LONG_NAME, **options)
    play_both(page, guest, "0 a1 3")
    yield "watching", visit(page.url, **options)
    press(guest, "Offer draw")
    page.locator("#accept-draw").wait_for()
    yield "offered", page
    yield "offering", guest
    press(page, "Decline")
    press(page, "Resign")
    yield "resigning", page
    press(page, "Keep playing")
    play_both(page, guest, "a2 9 a3 a a4")
    yield "won", page
    yield "lost", guest
    press(guest, "Continue on another device")
    yield "private link", guest
    guest.goto(guest.input_value("#seat-link"))
    yield "arriving", guest
    press(page, "Review")
    says(page, "The deciding move")
    yield "review", page
    press(page, "Retry from here")
    says(page, "Find a move")
    press(page, "Show the solution")
    says(page, "The solution")
    yield "retry", page
    start_from(page, "1...4d.e...29... -")
    press(page, "Show values")
    page.locator(".badge").first.wait_for()
    press(page, "Hint")
    says(page, "Hint:")
    for summary in ("Preferences", "Type a move, or hear the board"):
        press(page, summary)
    yield "help", page
    page.context.set_offline(True)
    page.locator("#slots button").first.click()
    page.get_by_text("Still trying").wait_for()
    yield "failed request", page
    page.context.set_offline(False)
    page.goto("/")
    yield "home with games", page
    press(start(page, "Invite a friend"), "Cancel")
    page.get_by_text("This invite was cancelled").wait_for()
    yield "cancelled", page
    puzzle = puzzle_for("Win in 1")
    page.goto(f"/puzzles/{puzzle.id}")
    yield "puzzle", page
    play(page, str(solution_of(puzzle)[0]))
    yield "solved", page
    page.goto("/puzzles")
    press(page, "All easy puzzles")
    yield "puzzles", page
    page.goto("/analysis?moves=1+c1+a+a3+0+b3+e+c3+f+d3+9+a4+c+d4+7")
    page.locator(".badge").first.wait_for()
    press(page, "Play from this position")
    yield "analysis", page
    for name, path in {
        "bad position": "/analysis?board=x",
        "rules": "/rules",
        "404": "/g/x",
    }.items():
        page.goto(path)
        yield name, page


def too_wide(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


@pytest.mark.parametrize(("width", "height"), [(320, 568), (1280, 720)])
def test_axe_finds_nothing_and_nothing_overflows(visit, width, height):
    faults = []
    options = {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"}
    for name, page in walk(visit, **options):
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            found = Axe().run(page, options={"runOnly": WCAG}).response["violations"]
            faults += [(name, scheme, v["id"], v["nodes"][0]["html"]) for v in found]
        if too_wide(page):
            faults.append((name, "overflows"))
    assert faults == []


@pytest.mark.parametrize(
    ("width", "height"),
    [(375, 667), (320, 568), (667, 375), (640, 360), (768, 1024), (1024, 768), (1280, 720)],
)
def test_board_hand_and_tray_fit_the_screen_and_never_shift(visit, width, height):
    page = start(visit(viewport={"width": width, "height": height}), "Two on this device")
    layouts = []
    for move in SHORT_GAME.split():
        play(page, move)
        parts = page.locator("#prompt, #board, #slots > *, #actions").all()
        layouts.append([part.bounding_box() for part in parts])
    assert all(layout == layouts[0] for layout in layouts)
    assert max(box["y"] + box["height"] for box in layouts[0][:-1]) <= height
    assert min(box["width"] for box in layouts[0]) >= 34
    assert not too_wide(page)


def test_the_theme_follows_the_system_and_the_board_survives_forced_colours(visit):
    page = start(visit(color_scheme="dark", **PHONE), "Two on this device")
    expect(page.locator("body")).to_have_css("background-color", "rgb(27, 25, 22)")
    page.emulate_media(color_scheme="light", forced_colors="active")
    expect(page.locator("#a1")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.locator("#prompt")).to_have_css("border-top-width", "3px")
