from django.template.loader import render_to_string

from replays.recording.writing import undo
from tests.club import correct, event, record, start
from tests.tournaments.figures import night, play, player, queries, words
from tournaments.profiles import profile
from tournaments.profiles.profile import profile_of, record_of
from tournaments.ratings.upkeep import catch_up
from tournaments.statistics.record import Rate


def places(name):
    return [rate.count for _, rate in record_of(player(name))[0].places]


def test_a_record_has_places_seats_and_opponents_with_the_games_behind_each(db):
    night("An, Bình, Chi", "Chi, An, Bình")
    night("An, Bình", players=["Bình", "An"])
    found, complete = record_of(player("An"))
    assert complete
    assert (found.wins, found.place) == (Rate(2, 3), Rate(4, 3))
    assert places("An") == [2, 1, 0]
    assert [(seat, at.wins) for seat, at in found.seats] == [(1, Rate(1, 2)), (2, Rate(1, 1))]
    assert found.opponents[player("Bình").pk].ahead == Rate(3, 3)
    assert found.opponents[player("Chi").pk].behind == Rate(1, 2)


def test_a_tie_is_neither_ahead_nor_behind(db):
    start("Result An, Bình (3), Chi (3), Dũng (5)", rules="lu")
    against = record_of(player("Bình"))[0].opponents[player("Chi").pk]
    assert (against.ahead, against.behind) == (Rate(0, 1), Rate(0, 1))


def test_games_that_are_void_unfinished_or_sat_out_count_for_nothing(db):
    session = night("An, Bình, Chi")
    record(session, "Game", 'Void "misdeal"', "Game", "Seats Bình, Chi", "Result Chi, Bình", "Game")
    assert (places("An"), places("Chi")) == ([1, 0, 0], [1, 0, 1])


def test_the_record_follows_the_log_without_waiting_for_the_worker(db):
    session = night("An, Bình", "An, Bình")
    catch_up()
    play(session, "Bình, An")
    assert places("An") == [2, 1]
    correct(session, 1, result=event("Result Bình, An"))
    assert places("An") == [1, 2]
    catch_up()
    undo(log=session.log, author="lan")
    assert places("An") == [1, 1]


def test_too_many_new_games_are_left_to_the_worker_and_the_page_says_so(organiser, monkeypatch):
    monkeypatch.setattr(profile, "MOST_REPLAYED", 2)
    night("An, Bình", "An, Bình", "An, Bình")
    address = f"/players/{player('An').pk}/"
    assert "still being counted" in words(organiser.get(address))
    catch_up()
    page = words(organiser.get(address))
    assert "still being counted" not in page
    assert "100% of 3 games" in page


def test_the_page_plots_the_rating_and_each_balance_and_says_them_in_words(referee):
    night("An, Bình", currency="VND", stake="5000")
    night("Bình, An", "Bình, An")
    catch_up()
    response = referee.get(f"/players/{player('An').pk}/")
    assert response.text.count("<polyline") == 3
    assert "From ₫0 to ₫5,000. Its lowest was ₫0, and its highest ₫5,000." in words(response)
    assert "Balance (Points): −2" in words(response)
    assert "Rating 972 680–1,264 too few games to rank" in words(response)
    assert f"/games/?player={player('An').pk}" in response.text


def test_a_player_with_no_games_is_told_what_will_appear(organiser, session):
    assert "after this player’s first game" in words(organiser.get(f"/players/{player('An').pk}/"))


def test_the_page_is_for_officials(outsider, table_link):
    for visitor in (outsider, table_link):
        assert visitor.get(f"/players/{player('An').pk}/").url.startswith("/sign-in/")


def test_the_part_links_to_nothing_for_somebody_who_is_not_signed_in(db):
    night("An, Bình")
    context = {"profile": profile_of(player("An"))}
    part = render_to_string("tournaments/profiles/profile.html", context)
    assert "Bình" in part
    assert "href" not in part


def test_the_number_of_queries_does_not_grow(organiser):
    def counts():
        address = f"/players/{player('An').pk}/"
        catch_up()
        level = queries(organiser, address)
        for session in sessions:
            record(session, "Game")
        return level, queries(organiser, address)

    sessions = [night("An, Bình")]
    organiser.get("/ratings/")
    few = counts()
    sessions = [night(f"An, Guest {n}", f"Guest {n}, An", day=n) for n in range(1, 7)]
    assert counts() == few
