from tournaments.demo import make_demo_club
from tournaments.maintenance.club_audit import verify_club
from tournaments.models import Review, Session, Tournament


def test_the_example_club_has_two_tournaments_and_opens_on_a_reviewed_game_with_a_mistake(outsider):
    make_demo_club()
    assert sorted(Tournament.objects.values_list("finished", flat=True)) == [False, True]
    session = Review.objects.get().log.session
    review = outsider.get(f"{session.get_absolute_url()}games/1/positions/").json()["review"]
    costliest = max(review["marks"], key=lambda mark: mark["loss"])
    assert f'{session.get_absolute_url()}games/1/?at={costliest["step"]}"' in outsider.get("/").text
    assert "Somebody else went out next." in [slip["cost"] for slip in review["slips"]]
    by_ranks = Session.objects.get(name__contains="ranks alone").log
    assert [("?" in game.text, "??" in game.text) for game in by_ranks.games_between()] == [
        (True, False),
        (True, True),
    ]
    assert verify_club()[2:] == ([], None)
