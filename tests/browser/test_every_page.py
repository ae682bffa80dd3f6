"""A walk through every page and state, checked for accessibility and for fitting the screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import (
    PHONE,
    play,
    start,
)
from tests.browser.walk import walk
from tests.support.people import SHORT_GAME

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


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
    for move in SHORT_GAME.split()[:-1]:
        play(page, move)
        parts = page.locator("#prompt, #board, #slots > *, #actions").all()
        layouts.append([part.bounding_box() for part in parts])
    assert all(layout == layouts[0] for layout in layouts)
    assert max(box["y"] + box["height"] for box in layouts[0]) <= height
    assert min(box["width"] for box in layouts[0]) >= 34
    assert not too_wide(page)


def test_the_theme_follows_the_system_and_the_board_survives_forced_colours(visit):
    page = start(visit(color_scheme="dark", **PHONE), "Two on this device")
    expect(page.locator("body")).to_have_css("background-color", "rgb(25, 24, 21)")
    page.emulate_media(color_scheme="light", forced_colors="active")
    expect(page.locator("#a1")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.locator("#panel")).to_have_css("outline-width", "3px")
