from datetime import date

from tests.tournaments import days
from tests.tournaments.figures import tournament


def test_same_as_last_week_copies_the_latest_event_that_has_begun(organiser, referee):
    assert "Same as last week" not in organiser.get("/").text
    days.publish(played := days.new(4, days.rotation(1)))
    tournament({}, date=date(2999, 1, 1), finished=False)
    for page in ("/", "/tournaments/new/"):
        assert f'href="/tournaments/{played.pk}/copy/"' in organiser.get(page).text
    assert "Same as last week" not in referee.get("/").text
