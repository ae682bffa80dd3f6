import csv
import io
import re
from contextlib import ExitStack, closing

import pytest

from tests.support.club import Club
from tests.support.devices import erase, make_link, pair
from tests.support.people import (
    HTMX,
    SHORT_GAME,
    Person,
    at_once,
    link,
    play_both,
    refused_for,
    words,
)
from webapp.refusal import Reason
from webapp.rooms import room as rules
from webapp.rooms.codes import new_code, read_code
from webapp.upkeep.removal import prune
from webapp.views import streams
from webapp.views.middleware import limits


def test_a_round_is_paired_played_and_scored_on_the_rooms_terms(app, wait):
    club = Club(app, "ABCDE", rules="squares", clock="blitz")
    (won, first, second), (drawn, one, two) = club.start()
    bye, people = club.state["rounds"][0]["bye"], club.people
    assert (people[bye].state(won)["rules"], people[bye].state(won)["clock"]) == (
        "squares",
        "blitz",
    )
    assert re.search(
        "You sit this round out.*Play the computer while you wait", people[bye].read(club.url)
    )
    assert f'data-round="{won}"' in people[second].get("/puzzles").text
    assert people[first].get(f"{club.url}?seen=0").location == won
    assert refused_for(club.order("round"), Reason.ROUND_UNDER_WAY)
    assert refused_for(people[first].post(won, "abort"), Reason.ROUND_GAME)
    play_both(won, people[first], people[second], SHORT_GAME)
    people[one].play(drawn, "7")
    assert refused_for(people[one].post(drawn, "offer", offer="takeback"), Reason.ROUND_GAME)
    assert refused_for(people[first].post(won, "offer", offer="rematch"), Reason.ROUND_GAME)
    for name in (one, two):
        people[name].post(drawn, "offer", offer="draw")
    points = {first: 1, second: 0, one: 0.5, two: 0.5, bye: 1}
    assert club.points == points
    assert club.url in people[first].get(won).text
    assert club.url not in Person(app).get(won).text
    assert club.url in people[first].get("/").text
    assert all(f"{won}/review" in people[bye].get(club.url + p).text for p in ("", "/screen"))
    wait(9 * 24 * 3600)
    with app.app_context():
        assert prune(1, unfinished=True, dry_run=False).games == 2
    assert club.points == points
    assert people[bye].get(f"{club.url}/screen").status_code == 200


def test_a_double_press_starts_one_round_on_any_instance(app, make_app, database_url):
    club = Club(app, "ABCD")
    other = club.organiser.another_tab(make_app(DATABASE_URL=database_url, upgrade=False))
    at_once(lambda: club.order("round"), lambda: club.post(other, "round"))
    [played] = other.get(f"{club.url}.json").json["rounds"]
    club.finish((f"/g/{game['id']}", *game["players"]) for game in played["games"])
    assert club.order("round", round=1).status_code == 303
    assert (
        len(club.state["rounds"]) == len(club.people["A"].get("/me/games.json").json["games"]) == 1
    )


def test_latecomers_resters_and_leavers(app):
    club = Club(app, "ABCD")
    games = club.start()
    (_, leaver, stayer), (_, rester, _) = games
    club.join("E")
    club.post(club.people[leaver], "leave")
    club.post(club.people[rester], "rest")
    club.finish(games[1:])
    assert club.points[stayer] == 1

    def next_round():
        club.finish(games := club.start())
        return {name for game in games for name in game[1:]} | {club.state["rounds"][-1]["bye"]}

    assert next_round() == set("ABCDE") - {leaver, rester}
    club.join(leaver)
    assert next_round() == set("ABCDE")


def test_a_no_show_loses_by_itself_and_is_left_out_until_back(app, wait):
    club = Club(app, "ABCD")
    (game, came, missing), (_, *neither) = club.start()
    club.people[came].play(game, "7")
    wait(3 * 60)
    app.extensions["scheduler"].catch_up()
    assert f"{missing} did not make a first move" in club.people[came].read(game)
    club.organiser.state(f"/g/{club.state['rounds'][0]['games'][1]['id']}")
    assert club.points == {came: 1, missing: 0} | dict.fromkeys(neither, 0)
    assert refused_for(club.order("round"), Reason.TOO_FEW_MEMBERS)
    assert "You missed a game" in club.people[missing].read(club.url)
    club.join(missing)
    assert set(club.start()[0][1:]) == {came, missing}


def test_who_may_join(app, monkeypatch):
    monkeypatch.setattr(rules, "CAPACITY", 3)
    club = Club(app, ["Zoë", "Bob"])
    for name in ("ZOË", " zoe\u0308 ", "Воb", "B o b"):
        assert refused_for(club.join(name), Reason.NAME_TAKEN), name
    assert refused_for(club.join(" "), Reason.NAME_NEEDED)
    club.order("close", on=1)
    assert refused_for(club.join("Cy"), Reason.ROOM_CLOSED)
    club.order("close", on=0)
    answers = at_once(lambda: club.join("Cy"), lambda: club.join("Di"))
    assert [refused_for(answer, Reason.ROOM_FULL) for answer in answers].count(True) == 1
    bob = club.member("Bob")
    club.order(f"{bob}/remove")
    assert refused_for(club.join("Bob"), Reason.REMOVED)
    assert "Bob" not in club.points
    club.order(f"{bob}/readmit")
    assert "Bob" in club.points


def test_only_the_organiser_organises(app):
    club = Club(app, "AB")
    [(game, first, second)], member = club.start(), club.member("A")
    before = club.state
    fields = {"name": "X", "result": "draw", "sure": "yes", "on": 1, "grant": 1}
    actions = ["round", "settings", "close", "delete", f"boards/{game[3:]}", member]
    actions += [f"{member}/{step}" for step in ("remove", "readmit", "promote", "claim")]
    for person in (club.people["B"], Person(app)):
        for action in actions:
            assert refused_for(club.post(person, action, **fields), Reason.NOT_ORGANISER), action
        assert person.get(f"{club.url}/settings").status_code == 403
    assert club.state == before

    assert refused_for(club.order(member, name="b"), Reason.NAME_TAKEN)
    club.order(member, name="Ada")
    assert "Against Ada" in club.people["B"].read(game)
    club.order(f"boards/{game[3:]}", result="second")
    assert "The room’s organiser decided the result" in club.people[second].read(game)
    assert sorted(club.points.values()) == [0, 1]
    club.order(f"boards/{game[3:]}", result="void")
    assert sorted(club.points.values()) == [0, 0]
    [(unfinished, *_)] = club.start()
    club.order(f"{member}/promote")
    assert refused_for(club.order("delete", sure="yes"), Reason.NOT_ORGANISER)
    club.post(club.people["A"], "delete", sure="yes")
    assert refused_for(club.organiser.get(club.url), Reason.NO_SUCH_ROOM)
    endings = [club.people[first].state(each)["ending"] for each in (game, unfinished)]
    assert endings == ["ruling", "aborted"]


def test_members_challenge_each_other_for_no_points(app):
    club = Club(app, "AB", calling="manual")
    a, b = club.people.values()
    game = club.post(a, "challenge", member=club.member("B")[8:]).location
    assert "A challenges you" in b.read(club.url)
    b.post(game, "join")
    assert (a.state(game)["calling"], game in a.get(f"{club.url}/screen").text) == ("manual", True)
    b.post(game, "resign")
    assert club.points == {"A": 0, "B": 0}
    assert f"{game}/review" in a.get(club.url).text


def test_a_room_outlives_an_erased_organiser_and_merged_members(app):
    club = Club(app, ["Ada", "Ben", "Cy"], name="Olga")
    club.finish(games := [game for game in club.start() if "Olga" not in game])
    club.organiser.client.post("/me/erase", data={"sure": "yes"})
    ada, ben, _cy = club.people.values()
    assert "Olga" not in ada.get(f"{club.url}.json").text
    pair(ada, make_link(ben))
    assert club.post(ben, "round").status_code == 303
    [game] = club.state["rounds"][1]["games"]
    assert (sorted(game["players"]), len(games)) == (["Ben", "Cy"], 1)


def test_a_member_who_has_erased_is_not_offered_a_way_back_in(app):
    club = Club(app, ["Ada", "Ben", "Cy"])
    ada = club.member("Ada")
    club.finish(club.start())
    club.finish(club.start())
    erase(club.people["Ada"])
    assert "back in" not in club.organiser.read(f"{club.url}/{ada}")
    club.order(f"{ada}/remove")
    assert "back in" not in club.organiser.read(f"{club.url}/settings")
    assert refused_for(club.order(f"{ada}/readmit"), Reason.NO_SUCH_MEMBER)
    assert [sorted(players) for _game, *players in club.start()] == [["Ben", "Cy"]]


def test_a_member_who_has_erased_cannot_be_given_a_name_again(app):
    club = Club(app, ["Ada", "Ben"])
    club.finish(club.start())
    ada = club.member("Ada")
    club.people["Ada"].client.post("/me/erase", data={"sure": "yes"})
    assert "Rename" not in club.organiser.read(f"{club.url}/{ada}")
    assert club.order(ada, name="Ada").status_code == 409
    assert "Ada" not in club.organiser.get(f"{club.url}.json").text


def test_the_big_screen_hears_of_every_board_on_one_stream_from_any_instance(
    app, make_app, database_url, monkeypatch
):
    monkeypatch.setattr(streams, "QUIET_HEARTBEAT_SECONDS", 0.05)
    club = Club(app, "ABCD")
    games = club.start()
    other = app if database_url.startswith("sqlite") else make_app(DATABASE_URL=database_url)
    with closing(Person(other).get(f"{club.url}/events?screen=1", buffered=False)) as events:
        chunks = events.iter_encoded()

        def comes(text):
            return any(text.encode() in next(chunks) for _ in range(600))

        for _ in range(10):
            next(chunks)
        for game, first, _ in games:
            club.people[first].play(game, "7")
            assert comes("event: changed")
        club.finish(games[:1])
        assert comes("event: changed")


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
class TestOnOneDatabase:
    def test_the_spreadsheet_keeps_accents_and_names_as_text(self, app):
        names = [
            "Zoë",
            "=1+1",
            "007",
            'A,"b"',
            "@home",
            "x;=1",
            "3PO",
            "Mar 3",
            "2 jan",
            "5 pm",
            "Sam 2",
            "May",
        ]
        club = Club(app, names)
        response = club.organiser.get(f"{club.url}.csv")
        assert response.data.startswith(b"\xef\xbb\xbfRank,Name,Points")
        rows = list(csv.reader(io.StringIO(response.data.decode("utf-8-sig"))))
        safe = [
            "Zoë",
            "'=1+1",
            "'007",
            'A,"b"',
            "'@home",
            "x;'=1",
            "3PO",
            "'Mar 3",
            "'2 jan",
            "'5 pm",
            "Sam 2",
            "May",
        ]
        assert [row[:3] for row in rows[1:]] == [["1", name, "0"] for name in safe]
        for region, header in {
            "es-ES": ";Nombre;",
            "es-MX": ",Nombre,",
            "es-ZZ": ";Nombre;",
            "nl-NL": ";Name;",
            "de-CH": ";Name;",
        }.items():
            asked = {"Accept-Language": f"{region}, en;q=0.5"}
            assert header in club.organiser.get(f"{club.url}.csv", headers=asked).text

    def test_codes_read_as_typed_and_only_wrong_ones_count(self, app, monkeypatch):
        monkeypatch.setattr(limits, "WRONG_CODES", 20)
        club, prankster = Club(app, ""), Person(app)
        code = club.state["code"]
        wrong = [prankster.get("/r/222222").status_code for _ in range(30)]
        assert wrong == [404] * 15 + [429] * 15
        for typed in [
            code,
            f" {code[:3].lower()}-{code[3:]}\r\n",
            f"http://localhost{club.url}",
        ] * 9:
            found = Person(app).get("/r", query_string={"code": typed}, follow_redirects=True)
            assert found.request.path == club.url
        assert refused_for(Person(app).get("/r?code=oops"), Reason.NO_SUCH_CODE)
        assert [Person(app).get("/r/222222").status_code for _ in range(6)][-2:] == [404, 429]
        assert Person(app).get(f"/r/{code}").status_code == 429
        assert Person(app).get(club.url).status_code == 200


def test_of_two_places_the_one_that_has_played_is_kept_whoever_made_the_link(app):
    club = Club(app, ["Ada", "Ben"])
    club.finish(club.start())
    club.join("Ada again")
    pair(club.people["Ada"], make_link(club.people["Ada again"]))
    assert club.people["Ada again"].get(f"{club.url}.json").json["you"]["name"] == "Ada"
    assert club.points.keys() == {"Ada", "Ben"}


def test_a_review_leads_back_to_the_room_for_those_in_it(app):
    club = Club(app, "AB")
    [(game, first, second)] = club.start()
    play_both(game, club.people[first], club.people[second], SHORT_GAME)
    club.join("C")
    for person in (club.organiser, *club.people.values()):
        assert link(person.get(f"{game}/review"), "back-to-room") == club.url
    assert club.url[3:] not in Person(app).get(f"{game}/review").text


def test_a_challenge_shows_on_the_rooms_page_and_its_maker_is_still_here(app):
    club = Club(app, "AB")
    ada, ben = club.people.values()
    game = club.post(ada, "challenge", member=club.member("B").partition("/")[2]).location
    with closing(ada.get(f"{game}/events", buffered=False)):
        live = ben.get(club.url, headers=HTMX)
    assert re.search("A challenges you to a game.* A here", words(live))
    assert game in live.text
    assert "A away" in ben.read(club.url)


def test_who_stays_on_a_finished_game_is_here_and_hears_of_a_bye(app, monkeypatch):
    monkeypatch.setattr(streams, "QUIET_HEARTBEAT_SECONDS", 0.05)
    club = Club(app, "ABC")
    [(game, *players)] = games = club.start()
    club.finish(games)
    with ExitStack() as pages:
        heard = {}
        for name in players:
            address = re.search('data-events="(.*?)"', club.people[name].get(game).text)[1]
            events = club.people[name].get(address, buffered=False)
            heard[name] = pages.enter_context(closing(events)).iter_encoded()
            assert f"{name} here" in club.organiser.read(club.url)
        club.start()
        stream = heard[club.state["rounds"][-1]["bye"]]
        assert any(b"event: bye" in next(stream) for _ in range(200))


@pytest.mark.parametrize(("patience", "offered"), [("days", True), ("minutes", False)])
def test_a_round_over_days_offers_alerts_and_a_nudge(app, patience, offered):
    club = Club(app, "AB", wait=patience)
    assert "Sit the next round out" in club.people["A"].read(club.url)
    [(game, first, _)] = club.start()
    club.people[first].play(game, "7")
    assert ("Alert me Remind" in club.people[first].read(game)) == offered


def test_a_code_is_read_through_the_slips_of_someone_at_the_back():
    assert read_code(" b5g-zu\N{FULLWIDTH DIGIT THREE}.") == read_code("8S6 2V3") == "8S62V3"
    assert {read_code(f"8S6{dash}2V3") for dash in "ーｰ一–ㅡ"} == {"8S62V3"}
    assert all(read_code(code) == code for code in (new_code() for _ in range(100)))


def test_a_declined_challenge_and_a_pasted_link_lead_to_the_room(app):
    club = Club(app, "AB")
    ada, ben = club.people.values()
    game = club.post(ada, "challenge", member=club.member("B").partition("/")[2]).location
    ben.post(game, "cancel")
    assert link(ada.get(game), "back-to-room") == club.url
    assert ada.get(f"/r?code=HTTP://LOCALHOST{club.url.upper()}").location == club.url


def test_the_big_screen_shows_an_organiser_who_plays_the_way_to_their_game(app):
    club = Club(app, "A", name="Olga")
    [(game, *_)] = club.start()
    assert link(club.organiser.get(f"{club.url}/screen"), "my-game") == game


@pytest.mark.parametrize("path", ["/me/events/{}", "/r/{}/events", "/r/{}/events.json"])
def test_only_a_members_stream_counts_as_present(app, path):
    club = Club(app, "AB")
    club.order(f"{club.member('B')}/remove")
    room_id = club.url.rpartition("/")[2]
    with ExitStack() as pages:
        for person in (club.organiser, *club.people.values()):
            pages.enter_context(closing(person.get(path.format(room_id), buffered=False)))
        assert len(app.extensions["presence"].at(f"room:{room_id}")) == 1


def test_a_member_corrects_their_own_name_and_no_one_elses(app):
    club = Club(app, ["Adda", "Ben"])
    [(game, *_)], (ada, ben), own = club.start(), club.people.values(), club.member("Adda")
    assert own in ada.get(club.url).text
    assert refused_for(club.post(ben, own, name="Silly"), Reason.NOT_ORGANISER)
    club.post(ada, own, name="Ada")
    assert ("Ada" in club.points, "Against Ada" in ben.read(game)) == (True, True)


def test_a_challenge_in_a_room_is_played_under_the_members_own_name(app):
    club = Club(app, ["Ada", "Ben", "Carol"])
    ada, ben, _ = club.people.values()
    game = club.post(ada, "challenge", member=club.member("Ben")[8:]).location
    ben.post(game, "join", name="Carol")
    club.order(club.member("Carol"), name="Caro")
    assert {player["name"] for player in ada.state(game)["players"]} == {"Ada", "Ben"}


def test_the_name_of_someone_who_has_left_goes_from_the_big_screen(app):
    club = Club(app, ["Rude", "Ben"])
    rude, ben = club.people.values()
    ben.post(club.post(rude, "challenge", member=club.member("Ben")[8:]).location, "join")
    club.post(rude, "leave")
    assert all("Rude" not in club.organiser.read(club.url + page) for page in ("", "/screen"))


def test_an_organiser_who_does_not_play_keeps_the_room_and_can_be_given_it_back(app):
    club = Club(app, "AB")
    a, b = club.people.values()
    assert "only a recovery link" in club.organiser.read(club.url)
    make_link(club.organiser, "recovery")
    assert "only a recovery link" not in club.organiser.read(club.url)
    promote_b = f"{club.member('B')}/promote"
    club.order(f"{club.member('A')}/promote")
    club.post(a, promote_b)
    assert club.url in club.organiser.get("/r").text
    assert refused_for(club.order("give-back"), Reason.NOT_ORGANISER)
    club.post(b, "give-back")
    assert club.order("round").status_code == 303


def test_a_room_that_goes_with_its_erased_organiser_ends_its_games(app):
    club, bots = Club(app, ""), [Person(app), Person(app)]
    for name, bot in zip("AB", bots, strict=True):
        club.post(bot, "join", name=name, bot=1)
    [(game, *_)] = club.start()
    erase(club.organiser)
    assert bots[0].state(game)["ending"] == "aborted"
