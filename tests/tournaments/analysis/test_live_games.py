"""No advice is given on a game in play, by any route."""

import pytest
from django.urls import reverse

from replays.recording.edits import read_lines
from tests.club import correct, start
from tests.engine.games_with_slips import FAILED_TO_BOMB, MISSED_WIN
from tests.tournaments.analysis.reviewing import TWO, reviewed, shown, work
from tournaments.analysis import jobs
from tournaments.analysis.reviews import request_review
from tournaments.models import Review
from tournaments.sessions.recording import undo_last


@pytest.fixture
def advice_in(organiser, api):
    """The routes by which something of a review of game 1 reaches an organiser."""

    def routes(session):
        game = f"sessions/{session.pk}/games/1/"
        pages = [f"/{game}{page}" for page in ("", "embed/", "positions/", "positions/?embed")]
        texts = {page: organiser.get(page).text.replace(" ", "") for page in pages}
        texts["api"] = api.get(f"/api/v1/{game}review/").text.replace(" ", "")
        found = [route for route, text in texts.items() if '"marks":[]' not in text]
        found += [route for route, text in texts.items() if '"players":[]' not in text]
        found += [route for route, text in texts.items() if '"slips":[]' not in text]
        if "The deal" in organiser.get(reverse("reviews", args=[session.pk])).text:
            found.append("reviews")
        return found + api.get(f"/api/v1/sessions/{session.pk}/reviews/").json()["players"]

    return routes


@pytest.mark.parametrize(
    ("lines", "players"),
    [(MISSED_WIN[:-1], TWO), (FAILED_TO_BOMB, (*TWO, "Chi"))],
    ids=["in play", "the first player is out"],
)
def test_nobody_can_have_a_live_game_reviewed(organiser, api, advice_in, still, lines, players):
    session = start(*lines, players=players)
    player = session.attendances.first().player_id
    assert api.post(f"/api/v1/sessions/{session.pk}/games/1/review/").status_code == 422
    organiser.post(reverse("review", args=[session.pk, 1]))
    organiser.post(reverse("review-session", args=[session.pk]))
    organiser.post(reverse("review-player", args=[player]))
    work()
    assert not Review.objects.exists()
    assert advice_in(session) == []


def undo(session):
    undo_last(session=session, author="lan")


def correct_to_unfinished(session):
    correct(session, 1, lines=read_lines("\n".join(["Seats An, Bình", *MISSED_WIN[:-1]])))


@pytest.mark.parametrize("reopen", [undo, correct_to_unfinished])
def test_a_game_that_is_reopened_loses_its_review_at_once(session, advice_in, reopen):
    reviewed(session)
    assert len(advice_in(session)) == 18
    reopen(session)
    assert not session.log.games.get().over
    assert advice_in(session) == []


def test_a_game_undone_before_the_worker_comes_is_dropped(session, advice_in):
    request_review(session=session, number=1, author="lan")
    undo(session)
    work()
    assert not Review.objects.exists()
    assert advice_in(session) == []


def test_a_review_that_is_finished_after_the_undo_is_not_kept(session, advice_in, monkeypatch):
    def overtaken(*args, **options):
        found = review_game(*args, **options)
        undo(session)
        return found

    review_game = jobs.review_game
    monkeypatch.setattr(jobs, "review_game", overtaken)
    reviewed(session)
    assert not Review.objects.exists()
    assert advice_in(session) == []


def test_the_review_of_one_game_says_nothing_of_the_next(db, referee, still):
    session = start(*MISSED_WIN, "Game", "Bình: 3S", players=TWO)
    work()
    states = [shown(referee, session, number)["review"]["state"] for number in (1, 2)]
    assert states == ["done", "impossible"]
