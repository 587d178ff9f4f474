import pytest

from tournaments.demo import make_demo_club
from tournaments.entries.teams import team_names
from tournaments.maintenance.club_audit import verify_club
from tournaments.models import Review, Session, Tournament
from tournaments.waiting_list.places import length_of_list


def standings(client, tournament):
    return client.get(f"{tournament.get_absolute_url()}standings/").text


@pytest.mark.slow
def test_the_example_club_shows_a_clubs_year_and_opens_on_a_reviewed_game_with_a_mistake(outsider):
    make_demo_club()
    front = outsider.get("/").context
    [(_tournament, sign_up)] = front["coming"]
    assert (len(front["live_tournaments"]), len(front["wins"]), len(front["rows"])) == (1, 5, 5)
    assert length_of_list(sign_up) == 2
    assert front["may_read_ratings"]
    assert Tournament.objects.exclude(follows=None).count() == 2
    cup = front["season"].weights.get().tournament
    assert len(team_names(cup)) == 4
    assert 'class="podium"' in standings(outsider, cup)
    assert 'class="bracket' in standings(outsider, Tournament.objects.get(table_size=2))
    session = Review.objects.get().log.session
    review = outsider.get(f"{session.get_absolute_url()}games/1/positions/").json()["review"]
    costliest = max(review["marks"], key=lambda mark: mark["loss"])
    assert f'{session.get_absolute_url()}games/1/?at={costliest["step"]}"' in outsider.get("/").text
    assert (costliest["played"]["text"], costliest["better"]["text"], costliest["reason"]) == (
        "Dũng plays 5♥ 6♥ 7♥.",
        "Dũng plays 10♠ 10♣ 10♥.",
        "It plays the higher cards first, and saves 5♥ 6♥ 7♥ for last.",
    )
    assert review["players"][3]["places"][costliest["step"] - 1] == 1
    assert "Somebody else went out next." in [slip["cost"] for slip in review["slips"]]
    by_ranks = Session.objects.get(name__contains="ranks alone").log
    assert [("?" in game.text, "??" in game.text) for game in by_ranks.games_between()] == [
        (True, False),
        (True, True),
    ]
    assert verify_club()[2:] == ([], None)
