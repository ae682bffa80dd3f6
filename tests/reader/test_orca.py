"""What the Orca screen reader says in Chromium, as real keys play. `make test-reader` runs this."""

import re

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.steps import button_for, solution_of, state, win_in
from tests.support.orca import Desktop
from tests.support.people import SHORT_GAME, Person, over_http
from tests.support.servers import Site
from webapp.rules import parse_move
from webapp.text import board


@pytest.fixture(scope="module")
def site(tmp_path_factory, engine):
    with Site(tmp_path_factory.mktemp("site")) as running:
        running.wait_for_engine()
        yield running


@pytest.fixture(scope="module")
def orca(tmp_path_factory):
    with Desktop(tmp_path_factory.mktemp("home")) as desktop:
        yield desktop


@pytest.fixture(scope="module")
def page(site, orca):
    with sync_playwright() as playwright:
        context = orca.browser(playwright).new_context(base_url=site.url, no_viewport=True)
        yield context.new_page()


@pytest.fixture
def open_page(page, orca):
    """Returns what Orca says as the page loads."""

    def go(path):
        page.goto(path)
        page.bring_to_front()
        return orca.hear("Finished loading")

    return go


@pytest.fixture
def me(page, site, open_page):
    open_page("/rules")
    [cookie] = (it["value"] for it in page.context.cookies() if it["name"] == "visitor")
    return Person(over_http(site), cookie)


def enter_on(page, orca, selector, expected):
    page.locator(selector).first.focus()
    orca.hear()
    orca.press("Return")
    return orca.hear(expected)


def as_spoken(moves):
    """For the first player, against the computer."""
    for index, move in enumerate(map(parse_move, moves)):
        name = board.move(move)
        yield ("Given.", f"Computer played {name}.", f"Place {name}.", f"You played {name}.")[
            index % 4
        ]


def test_a_game_against_the_computer_is_spoken_move_by_move_in_few_words(page, orca, open_page):
    assert "piece" not in open_page("/")
    orca.press("Tab", "Return")
    orca.hear("Play the computer")
    orca.press("Return")
    orca.hear("Finished loading Your turn")
    page.wait_for_url("**/g/*")
    orca.press("Tab", "Return", "Tab", "Tab")
    orca.hear("Tray")
    turns, over = [], "Quarto! .*win|Draw"
    while not re.search(over, " ".join(turns)):
        orca.press("Return")
        turns.append(orca.hear("|".join([over, "You played" if len(turns) % 2 else "Place "])))
    heard, played = " ".join(turns), state(page)["moves"]
    moves = re.findall(r"Given\.|(?:Computer|You) played \w\d\.|Place [a-z ]+\.", heard)
    assert moves == list(as_spoken(played))
    assert len(re.findall(over, heard)) == 1
    assert len(f"{turns[0]} {turns[1]}".split()) < 30 + _words_for_moving_on(turns[0])


def _words_for_moving_on(turn):
    """If the computer takes the cell on which the focus waits, Orca names the next cell too."""
    return 4 * (turn.count("push button") - 1)


def test_a_friends_turn_and_offers_are_spoken_once(site, page, orca, me, open_page):
    game, bob = me.start("friend"), Person(over_http(site))
    assert "Copy" not in open_page(game)
    bob.post(game, "join", name="Bob")
    assert orca.hear("joined") == "Bob has joined your game. Give a piece."
    enter_on(page, orca, "#piece-0", "Given")
    bob.play(game, "d4")
    assert orca.hear("played") == "Bob played d4."
    bob.play(game, "f")
    assert orca.hear("Place") == "Place tall blue solid square."
    for action, said in [("offer", "Bob offers a draw."), ("withdraw", "The offer is closed.")]:
        bob.post(game, action, offer="draw")
        assert orca.hear(said) == said
    me.post(game, "offer", offer="draw")
    orca.hear("You offered")
    bob.post(game, "decline", offer="draw")
    assert orca.hear("declined") == "Bob declined the draw."


def test_typing_is_near_and_a_reading_can_be_asked_for_twice(page, orca, me, open_page):
    open_page(me.start())
    page.focus("#piece-0")
    orca.press("Tab", "Return")
    orca.hear("entry")
    for _ in range(2):
        orca.type("row 2\n")
        assert orca.hear("Row 2").count("Row 2: a2, empty") == 1
    orca.press("Escape")
    orca.hear("Type a move")


def test_each_right_move_of_a_puzzle_is_confirmed(page, orca, open_page):
    open_page(f"/puzzles/{(puzzle := win_in(2)).id}")
    for move, answer in zip(solution_of(puzzle), ["Right!", "Right!", "Solved!"], strict=True):
        chosen = f"#{button_for(page, move).get_attribute('id')}"
        assert enter_on(page, orca, chosen, answer).count(answer) == 1


def test_a_lesson_a_review_and_a_proof(page, orca, open_page):
    open_page("/rules?step=3")
    assert enter_on(page, orca, "#c2", "Quarto!").count("four tall pieces") == 1
    open_page(f"/review/{SHORT_GAME}".replace(" ", "_"))
    assert enter_on(page, orca, "#back", "Move 6 of 8").count("A draw") == 1
    assert enter_on(page, orca, "#forward", "Move 7 decided").count("completes column a") == 1
    open_page("/proof?position=..1.....a0ef9..c+7&after=b2&you=1")
    heard = enter_on(page, orca, "button:has(.maybe)", "leaves a safe piece")
    assert ("1 safe" in heard, heard.count("short blue hollow round")) == (True, 1)


def test_a_room_says_what_changes(site, orca, me, open_page):
    teacher = Person(over_http(site))
    room = teacher.client.post("/rooms", data={"name": "Bob"}).location
    me.client.post(f"{room}/join", data={"name": "Ana"})
    open_page(room)
    teacher.client.post(f"{room}/round")
    orca.hear("Against Bob")
    teacher.client.post(f"{room}/end-round")
    assert orca.hear("organiser").count("Draw") == 1
    open_page(room)
    teacher.client.post(f"{room}/finish")
    orca.hear("The season is over.* (You won|You are number 2 of 2)")
