"""How play moves and sounds."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import join, play, prefer, says, shows, start, start_from, state

# Notes when each thing starts and stops moving, counted from the update that ends the game.
TIMETABLE = """() => document.addEventListener("stage:updated", ({detail: {now}}) => {
  if (!("over" in now)) return;
  const kinds = ["flyer", "line", "dim", "result"];
  window.timetable = Object.fromEntries(document.getAnimations().flatMap(({effect}) => {
    const kind = kinds.find((name) => effect.target.matches(`.${name}`));
    const {delay, endTime} = effect.getComputedTiming();
    return kind ? [[kind, [delay, endTime]]] : [];
  }));
})"""


def count_added(page, selector):
    """Starts counting, and returns a function that says how many have appeared since."""
    page.evaluate(
        """(selector) => {
          window.added = 0;
          new MutationObserver((changes) => changes.forEach(({addedNodes: [node]}) => {
            if (node?.matches(selector)) added++;
          })).observe(document.body, {childList: true});
        }""",
        selector,
    )
    return lambda: page.evaluate("added")


def about_to_win(visit, **options):
    """Two pages of a friend game, in which the first wins on a4."""
    winner = visit(**options)
    start_from(winner, "0...3...9......5 a", opponent="friend")
    return winner, join(visit, winner, **options)


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 2), ("reduce", 0)])
def test_pieces_glide_unless_motion_is_reduced(visit, motion, flights):
    page = start(visit(reduced_motion=motion), "Two on this device")
    flown = count_added(page, ".flyer")
    play(page, "7 b2")
    expect(page.locator(".flyer")).to_have_count(0)
    assert flown() == flights


def test_the_piece_in_hand_is_previewed_under_the_pointer(page):
    play(start(page, "Two on this device"), "7")
    page.hover("#c3")
    expect(page.locator("#c3 .ghost")).to_have_css("opacity", "0.45")
    expect(page.locator("#b2 .ghost")).to_have_css("opacity", "0")


def test_the_piece_in_hand_can_be_dragged_but_only_to_an_empty_cell(page):
    play(start(page, "Two on this device"), "0 a1 7")
    for target in ("#a1", "#players"):
        page.drag_and_drop("#hand", target, force=True)
    expect(page.locator(".flyer, .preview")).to_have_count(0)
    assert state(page)["moves"] == ["0", "a1", "7"]
    page.drag_and_drop("#hand", "#c3")
    shows(page, "0 a1 7 c3")


def test_a_finger_drags_the_piece_and_not_the_page(visit):
    page = visit(viewport={"width": 390, "height": 750}, has_touch=True, is_mobile=True)
    page.goto("/rules?step=2")
    hand, cell = (page.locator(part).bounding_box() for part in ("#hand", "#c3"))
    devtools = page.context.new_cdp_session(page)
    for kind, boxes in [("Start", [hand]), ("Move", [cell]), ("End", [])]:
        points = [{"x": box["x"] + 20, "y": box["y"] + 20} for box in boxes]
        devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(page.locator("#c3[data-piece]")).to_be_attached()


def test_the_piece_lands_the_line_draws_the_others_dim_and_then_the_result_comes(visit):
    winner, loser = about_to_win(visit, reduced_motion="no-preference")
    loser.evaluate(TIMETABLE)
    cheers = [count_added(page, ".confetti") for page in (winner, loser)]
    play(winner, "a4")
    says(loser, "Your friend wins")
    times = loser.evaluate("timetable")
    assert times["flyer"][1] <= times["line"][0] < times["dim"][0]
    assert max(times["line"][1], times["dim"][1]) <= times["result"][0] + 1
    for page in (winner, loser):
        expect(page.locator("#result")).to_have_css("opacity", "1")
    assert [bool(count()) for count in cheers] == [True, False]


def test_with_reduced_motion_the_end_is_there_at_once(visit):
    winner, loser = about_to_win(visit)
    for page in (winner, loser):
        page.evaluate(TIMETABLE)
    cheers = count_added(winner, ".confetti")
    play(winner, "a4")
    says(loser, "Your friend wins")
    assert [page.evaluate("timetable") for page in (winner, loser)] == [{}, {}]
    assert cheers() == 0
    winner.click("#open-menu")
    expect(winner.locator("#menu")).to_have_css("animation-duration", "0s")


def listen(page):
    """Returns a function that gives the pitches played since it was last called."""
    page.evaluate(
        """() => {
          window.pitches = [];
          OscillatorNode.prototype.start = function () { pitches.push(this.frequency.value) };
          OscillatorNode.prototype.stop = () => {};
        }"""
    )
    return lambda: tuple(page.evaluate("pitches.splice(0)"))


def test_a_pick_and_a_placement_sound_different_and_only_if_wanted(page):
    heard = listen(start(page, "Two on this device"))
    play(page, "7 b2")
    assert heard() == ()
    prefer(page, "Play sounds")
    sample = heard()
    play(page, "c")
    pick = heard()
    play(page, "a1")
    assert len({(), sample, pick, heard()}) == 4


def test_a_win_rises_and_a_loss_falls(visit):
    winner, loser = about_to_win(visit)
    for page in (winner, loser):
        prefer(page, "Play sounds")
    ears = [listen(page) for page in (winner, loser)]
    play(winner, "a4")
    says(loser, "Your friend wins")
    won, lost = (heard() for heard in ears)
    assert (won[-2] < won[-1], lost[-2] > lost[-1]) == (True, True)
