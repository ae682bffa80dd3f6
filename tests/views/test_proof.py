"""The page that proves a win, and the review's way to it."""

import html
import re

import pytest

from tests.support.people import link, play_both, refused_for, words
from tests.support.servers import eventually
from webapp.refusal import Reason

DEEP_LOSS = "2 b3 0 b2 9 a3 1 d2 5 a1 3 c4 d b1 4 d3 e b4 6 d4 c a4 a c2 f a2 b d1 8 c1 7 c3"
TOO_LARGE = "/proof?position=.....7b..9.8.64.+0&after=d2"
START = "/proof?position=..1.....a0ef9..c+7"


def open_choices(page):
    return re.findall(r'(?s)<button[^>]* id="([\w-]+)"(?:(?!</button>).)*badge maybe', page.text)


def test_every_choice_leads_to_the_loss_and_each_answer_says_what_it_does(alice, engine):
    page = eventually(
        lambda: (it := alice.get(f"{START}&after=b2&you=1")).status_code == 200 and it
    )
    assert "Your opponent wins" in words(page)
    told = ""
    while choices := open_choices(page):
        field = f"piece={choices[0][6:]}" if "piece" in choices[0] else f"cell={choices[0]}"
        page = alice.get(f"{page.headers['HX-Replace-Url']}&{field}")
        told += words(page)
    assert re.search(r"That (makes three in|blocks) .*The safe pieces go from \d+ to \d+", told)
    assert "A trap: no cell leaves a safe piece" in words(page)
    while "Quarto!" not in words(page):
        field = "=".join(re.search(r'name="(piece|cell)" value="(\w+)"', page.text).groups())
        page = alice.get(f"{page.headers['HX-Replace-Url']}&{field}")
    assert "Quarto! Your opponent wins" in words(page)


def test_a_draw_has_no_proof(alice, engine):
    assert refused_for(alice.get(f"{START}&after=a1"), Reason.NOTHING_TO_PROVE)


@pytest.mark.parametrize("back", ["//evil.example", "https://evil.example", "/\\evil.example"])
def test_back_never_leaves_the_site(alice, engine, back):
    assert link(alice.get(f"{START}&after=b2&back={back}"), "leave").startswith("/analysis")


def test_the_loser_is_shown_the_deciding_move_and_the_winner_their_own_best(
    friends, alice, bob, engine
):
    play_both(friends, alice, bob, DEEP_LOSS)
    winner, loser = (alice, bob) if alice.state(friends)["winner"] == 1 else (bob, alice)

    def review(person):
        return eventually(
            lambda: "analysing" not in (it := person.get(f"{friends}/review")).text and it
        )

    number = re.search(r"Move (\d+) decided the game", words(page := review(loser)))[1]
    eventually(lambda: f"Move {number} decided the game" in loser.read(friends))
    assert int(number) < 30
    assert loser.get(link(page, "see-why")).status_code == 200
    assert (
        "You found the win" in words(page := review(winner)),
        f"Up: {'Alice' if winner is alice else 'Bob'}" in words(page),
    ) == (True, True)


def test_next_plays_what_the_review_promised_through_the_last_block_to_the_win(alice, engine):
    address = f"/review/{DEEP_LOSS.replace(' ', '_')}?ply=22"
    review = eventually(lambda: link(it := alice.get(address), "line") and it)
    cells = open_choices(review)
    page, told = alice.get(link(alice.get(link(review, "line")), "try")), []
    while onward := link(page, "onward"):
        told.append(words(page := alice.get(onward)))
    assert re.search(r"placed on (\w\d)", told[0])[1] in cells
    assert "A trap: no cell leaves a safe piece" in told[-3]
    assert "No piece is safe to give" in told[-2]
    assert "Quarto!" in told[-1]
    assert link(page, "restart")


def test_a_piece_that_could_win_in_two_lines_is_shown_winning_where_it_did(alice, engine):
    record = "height,shape_7_a3_f_c1_0_a2_4_d1_3_b1_5_d3_2_b2_c_c3_b_b3_6_a1_8_d4"
    review = eventually(lambda: link(it := alice.get(f"/review/{record}?ply=21"), "line") and it)
    line = re.search("This piece completes (.*?):", words(review))[1]
    assert f"{line}: four" in alice.read(link(review, "line")).lower()


def test_each_cell_says_how_many_safe_pieces_it_leaves_and_next_names_its_move(alice, engine):
    page = eventually(lambda: link(it := alice.get(f"{START}&after=b2"), "onward") and it)
    while not (counts := re.findall(r'id="(\w\d)" aria-label="[^"]*?(\d+) safe', page.text)):
        page = alice.get(link(page, "onward"))
    for cell, count in counts:
        tried = alice.get(f"{page.headers['HX-Replace-Url']}&cell={cell}")
        assert len(open_choices(tried)) == int(count)
    cell = re.search(r"Next (\w\d)", words(page))[1]
    assert f"placed on {cell}" in alice.read(link(page, "onward"))


def test_see_why_tells_the_loss_in_pictures_and_compares_it_with_a_better_move(alice, engine):
    address = "/review/9_d3_8_a2_6_b2_1_c4_e_c2_3_d1_d_c1_5_a4_b_a3?ply=18"
    review = eventually(lambda: link(it := alice.get(address), "see-why") and it)
    assert "The second player placed on a3" in words(review)
    page = eventually(lambda: (it := alice.get(link(review, "see-why"))).status_code == 200 and it)
    loss, comparison = words(page).split("What a better move changes")
    assert re.search("places on a3.*A trap: no cell.*Quarto! The first player wins", loss)
    assert re.search("With the mistake.* on a3.*With a better move.* on b3", comparison)
    assert "column a (hollow)" in comparison
    assert link(page, "leave") == address
    assert link(alice.get(link(page, "try")), "pictures").endswith("pictures=1")


def test_the_pictures_list_every_choice_and_each_opens_the_answer_that_it_names(alice, engine):
    board = eventually(lambda: link(it := alice.get(f"{START}&after=b2"), "onward") and it)
    first_picture = alice.get(link(board, "pictures")).text.split('class="scene card"')[1]
    tried = 0
    for answer in first_picture.split('class="answer"')[1:]:
        for address in re.findall(r'href="(/proof[^"]+)#picture-2"', answer):
            second = alice.get(html.unescape(address)).text.split('id="picture-2"')[1]
            cell = re.search(r"places on (\w\d)", second)[1]
            assert re.search(f"can place (that piece|any of those pieces) on {cell}", answer)
            tried += 1
    assert tried == len(open_choices(board)) > 1


def test_the_review_and_the_pictures_lead_with_what_holds_for_every_choice(alice, engine):
    address = "/review/1_a3_0_c2_9_c3_f_b4_d_c1_a_a1_b_a4_e_c4_4_b2_5_b3_6_b1?ply=16"
    plan = (
        "That leaves 2 safe pieces. The second player can place any of those pieces on b2."
        " The second player gives back the last safe piece. Then a block on d4 is forced."
    )
    review = eventually(lambda: plan in words(it := alice.get(address)) and it)
    assert open_choices(review) == ["b2"]
    page = eventually(lambda: (it := alice.get(link(review, "see-why"))).status_code == 200 and it)
    outline = words(page).split("How to read the pictures")[0]
    assert f"{plan} After that, 3 pieces are safe to give." in outline


def test_a_better_move_that_wins_links_to_its_own_proof(alice, engine):
    def pictures(address):
        return eventually(lambda: link(it := alice.get(address), "try") and it)

    review = "/review/e_b4_3_a4_7_a2_1_c2_9_c4_d_d2_6_a1_8_d1?ply=16"
    loss = pictures(eventually(lambda: link(alice.get(review), "see-why")))
    assert "The second player wins: here is why" in words(loss)
    assert "The first player wins: here is why" in words(pictures(link(loss, "better")))
    assert not link(pictures(f"{START}&after=b2&pictures=1"), "better")


def test_a_proof_that_is_too_large_says_so(alice, engine):
    def pictures(address):
        return words(
            eventually(lambda: link(it := alice.get(f"{address}&pictures=1"), "try") and it)
        )

    assert "too many to show" in pictures(TOO_LARGE)
    assert "too many to show" not in pictures(f"{START}&after=b2")


@pytest.mark.parametrize(
    "after", ["", "+", "zz", "b2+b2", "b2+8", "b2&tries=zz", "b2&tries=a1", "b2&tries=2+a1+3+a2"]
)
def test_pictures_of_odd_moves_are_shown_or_refused_like_the_board(alice, engine, after):
    board, pictures = (alice.get(f"{START}&after={after}{it}") for it in ("", "&pictures=1"))
    assert board.status_code == pictures.status_code < 500
