"""The course of a lesson: ending rounds, the final ranking, teaching, and the next season."""

import csv
import io
import re

from tests.support.club import Club
from tests.support.people import HTMX, SHORT_GAME, play_both, refused_for, words
from tests.support.servers import eventually
from tests.support.storage import statements
from webapp.refusal import Reason

# The first player is to place the piece that wins.
ABOUT_TO_WIN = SHORT_GAME.removesuffix(" a4")
DEEP_LOSS = "2 b3 0 b2 9 a3 1 d2 5 a1 3 c4 d b1 4 d3 e b4 6 d4 c a4 a c2 f a2 b d1 8 c1 7 c3"


def play(club, pairing, moves):
    game, first, second = pairing
    play_both(game, club.people[first], club.people[second], moves)


def results(club, number=-1):
    return [game["result"] for game in club.state["rounds"][number]["games"]]


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def test_ending_a_round_draws_values_or_voids_its_unfinished_games(app):
    club = Club(app, "ABCDEF")
    for how, expected in {"": "draw", "value": "first", "void": "void"}.items():
        over, winning, _unbegun = games = club.start()
        club.people[over[1]].post(over[0], "resign")
        play(club, winning, ABOUT_TO_WIN)
        assert refused_for(club.post(club.people["A"], "end-round"), Reason.NOT_ORGANISER)
        club.order("end-round", round=99)
        assert results(club) == ["second", None, None]
        assert club.order("end-round", unfinished=how).status_code == 303
        assert results(club) == ["second", expected, "void" if how == "void" else "draw"]
    page = club.people[games[1][1]].read(games[1][0])
    assert "This game does not count The room’s organiser stopped the game" in page
    assert club.organiser.state(games[1][0])["ending"] == "aborted"


def test_a_result_can_be_corrected_after_later_rounds(app):
    club = Club(app, "AB")
    [(game, winner, loser)] = games = club.start()
    club.finish(games)
    club.start()
    assert f"/boards/{game[3:]}" in club.organiser.get(f"{club.url}/rounds").text
    club.order(f"boards/{game[3:]}", result="second")
    assert (club.points, results(club)) == ({winner: 0, loser: 1}, [None])


def test_finishing_ranks_everyone_and_a_new_season_keeps_the_old_standings(app):
    club = Club(app, "ABCD")
    assert refused_for(club.order("finish"), Reason.NO_ROUND_YET)
    for _ in range(2):
        games = club.start()
        assert refused_for(club.order("season"), Reason.ROUND_UNDER_WAY)
        club.finish(games)
    club.order("finish")
    first, spreadsheet = club.state, club.organiser.get(f"{club.url}.csv").data
    names = [member["name"] for member in first["members"]]
    assert (first["season"], first["finished"]) == (1, True)
    assert [member["rank"] for member in first["members"]] == [1, 2, 3, 4]
    podium = re.search(
        '(?s)id="feature".*?</section>', club.organiser.get(f"{club.url}/screen").text
    )
    assert re.findall("<bdi>(.)<", podium[0]) == names[:3]
    assert "You came first" in club.people[names[0]].read(club.url)
    assert re.search("number 3 of 4.*whose opponents scored", club.people[names[2]].read(club.url))
    assert refused_for(club.order("round"), Reason.SEASON_FINISHED)

    for _ in range(2):
        club.order("season")
    club.join("E")
    club.post(club.people["A"], "leave")
    second = club.state
    assert (second["season"], second["finished"], second["code"]) == (2, False, first["code"])
    assert (club.points, second["rounds"]) == (dict.fromkeys("BCDE", 0), [])
    club.finish(club.start())
    assert sum(club.points.values()) == 2
    old = club.organiser.get(f"{club.url}.json?season=1").json
    for member in old["members"]:
        member["attendance"] = "ready"
    assert old == first
    assert club.organiser.get(f"{club.url}.csv?season=1").data == spreadsheet
    assert f"Final ranking 1 {names[0]}" in club.people["E"].read(f"{club.url}/rounds?season=1")
    assert refused_for(club.organiser.get(f"{club.url}.json?season=3"), Reason.NO_SUCH_SEASON)


def test_a_rooms_page_reads_only_its_own_season(app):
    club = Club(app, "AB")
    for _ in range(3):
        club.finish(club.start())
        club.order("season")
    with statements(app) as sent:
        for page in (club.url, f"{club.url}/screen", "/"):
            club.organiser.get(page)
    reading = [sql for sql, _ in sent if re.search(r"FROM boards|games.room_id =", sql)]
    assert reading
    assert all("season =" in sql for sql in reading)


def test_the_organiser_teaches_from_this_rooms_mistakes_and_names_no_pupil(app):
    club, elsewhere = Club(app, ["Ada", "Ben", "Cy", "Di"]), Club(app, "AB")
    play(elsewhere, elsewhere.start()[0], SHORT_GAME)
    page, screen = f"{club.url}/mistakes", f"{club.url}/screen"
    assert "Learn the rules while you wait" in club.people["Ada"].read(club.url)
    assert "no mistakes yet" in club.organiser.read(page)
    assert refused_for(club.people["Ada"].get(page), Reason.NOT_ORGANISER)
    games = club.start()
    for pairing, moves in zip(games, (SHORT_GAME, DEEP_LOSS), strict=True):
        play(club, pairing, moves)

    html = club.organiser.get(page).text
    counts = re.findall(r'(?s)href="/lessons/\w+".*?<b>(\d+) mistake', html)
    by_name = {
        row["Name"]: int(row["Mistakes"]) for row in rows_of(club.organiser.get(f"{club.url}.csv"))
    }
    assert sum(map(int, counts)) == sum(by_name.values())
    assert (by_name[games[0][1]], by_name[games[0][2]]) == (0, 1)
    handles = re.findall(r'(?s)id="position-(\w+)"(.*?)</section>', html)
    [gift] = [handle for handle, figure in handles if "0...3...9......" in figure]
    assert len(handles) == 2
    assert refused_for(
        club.post(club.people["Ada"], "question", position=gift), Reason.NOT_ORGANISER
    )
    club.order("question", position=gift)
    asked = club.organiser.get(screen).text
    club.order("question", answer=1)
    answered = club.organiser.get(screen).text
    assert ("Which piece would you give?" in asked, 'class="right"' in asked) == (True, False)
    assert ("This piece completes" in answered, 'class="right"' in answered) == (True, True)
    secrets = "|".join([*club.people, *(game[3:] for game, *_ in games)])
    assert not re.search(rf"\b({secrets})\b", html + asked + answered)
    [deep] = [handle for handle, _figure in handles if handle != gift]
    club.order("question", position=deep)
    club.order("question", answer=1)
    eventually(
        lambda: re.search("Your opponent (can place|has an ans)", club.organiser.read(screen))
    )
    club.start()
    assert "Which piece" not in club.organiser.read(screen)


def test_someone_who_was_too_slow_is_told_wherever_they_are_and_can_play_on(app, wait):
    club = Club(app, "ABCD")
    (game, came, slow), (_, rester, _) = games = club.start()
    club.people[came].play(game, "7")
    club.finish(games[1:])
    club.post(club.people[rester], "rest")
    wait(3 * 60)
    pupil = club.people[slow]
    assert "You are not in the next round" in words(stage := pupil.get(game, headers=HTMX))
    assert f'action="{club.url}/join"' in stage.text
    assert "Club: you missed a game" in pupil.read("/puzzles")
    assert "not in the next round" not in club.people[came].read(game)
    listed = club.organiser.read(club.url)
    assert (f"{slow} missed a game" in listed, f"{rester} sitting out" in listed) == (True, True)
    club.post(pupil, "join")
    assert not re.search("not in the next round|missed a game", pupil.read(game))


def test_someone_who_is_removed_or_leaves_did_not_resign(app):
    club = Club(app, "ABCD")
    (one, removed, stays), (two, leaves, other) = club.start()
    club.order(f"{club.member(removed)}/remove")
    club.post(club.people[leaves], "leave")
    pages = [
        club.people[name].read(game) for game, name in ((one, removed), (one, stays), (two, other))
    ]
    assert "has removed you" in pages[0]
    assert (f"{removed} is no longer" in pages[1], f"{leaves} left" in pages[2]) == (True, True)
    assert "resigned" not in str(pages)
    assert club.organiser.state(one)["ending"] == "resignation"


def test_leave_promises_a_way_back_only_to_those_who_have_one(app):
    club = Club(app, "AB")
    club.finish(club.start())
    club.join("Late")
    club.order("close", on=1)
    for name, may in {"A": True, "Late": False}.items():
        assert ("you can join again" in club.people[name].read(club.url)) == may
        club.post(club.people[name], "leave")
        assert (club.join(name).status_code == 303) == may


def test_new_settings_are_in_the_parts_that_an_open_page_fetches(app):
    club = Club(app, "A")
    club.order("settings", title="Year 5", clock="blitz")
    assert re.search("Year 5.*3 min", words(club.people["A"].get(club.url, headers=HTMX)))


def test_a_challenge_is_shown_beside_the_finished_rounds_boards(app):
    club = Club(app, "AB")
    club.finish(games := club.start())
    challenge = club.post(club.people["A"], "challenge", member=club.member("B")[8:]).location
    club.people["B"].post(challenge, "join")
    tiles = re.findall(r'id="tile-(\w+)', club.organiser.get(f"{club.url}/screen").text)
    assert tiles == [games[0][0][3:], challenge[3:]]


def test_a_corrected_result_is_confirmed_to_the_organiser_and_told_to_the_players(app):
    club = Club(app, "AB")
    [(game, first, _second)] = club.start()
    club.order("end-round")
    club.start()
    form, player = f"boards/{game.removeprefix('/g/')}", club.people[first]
    assert "Round 1. The result now: ½ – ½" in club.organiser.read(f"{club.url}/{form}")
    assert "changed" not in player.read(game)
    after = club.order(form, result="first").location
    assert (after, "Saved" in club.organiser.read(after)) == (f"{club.url}/rounds", True)
    assert "The organiser changed this result to 1 – 0." in player.read(game)


def test_a_corrected_no_show_is_told_too(app, wait):
    club = Club(app, "AB", wait="days")
    [(game, first, _second)] = club.start()
    wait(4 * 24 * 3600)
    player = club.people[first]
    assert "changed" not in player.read(game)
    club.order(f"boards/{game.removeprefix('/g/')}", result="first")
    assert "The organiser changed this result to 1 – 0." in player.read(game)


def test_the_podium_has_no_place_for_no_points(app):
    club = Club(app, "ABCD")
    club.finish(club.start())
    club.order("finish")
    assert club.organiser.read(f"{club.url}/screen").count("Points:") == 2
