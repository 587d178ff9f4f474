"""Which games are reviewed without asking, and what the reviews give way to."""

from datetime import date, timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from replays.models import Event
from tests.club import start
from tests.engine.games_with_slips import MISSED_WIN
from tests.tournaments.analysis.reviewing import TWO, reviewed, shown, work
from tournaments.analysis import backlog, jobs, spare_time
from tournaments.demo.tournaments import live_tournament
from tournaments.jobs.running import queue_job
from tournaments.models import Job, Review, Round, Session


def done():
    return set(Review.objects.filter(result__isnull=False).values_list("log__session", flat=True))


def test_a_finished_game_is_reviewed_unasked_once_the_tables_are_still(session):
    work()
    assert not Review.objects.exists()
    Event.objects.update(at=timezone.now() - spare_time.LULL)
    work()
    assert done() == {session.pk}


def test_a_club_that_records_only_results_gets_no_job(db, still, django_assert_max_num_queries):
    start("Result An, Bình", players=TWO)
    work()
    assert not Job.objects.exists()
    with django_assert_max_num_queries(9):
        backlog.keep_up_with_games()


def test_a_game_whose_hands_are_unknown_is_looked_at_once(db, still):
    start("An: 3S", "Result An, Bình", players=TWO)
    work()
    job = Job.objects.get()
    work()
    assert Job.objects.get() == job
    assert Review.objects.get().wanted == Review.Wanted.NO


def test_of_many_games_at_once_only_the_latest_are_reviewed_until_somebody_asks(
    db, still, referee, monkeypatch
):
    monkeypatch.setattr(backlog, "MOST_UNASKED", 1)
    latest, old = (start(*MISSED_WIN, players=TWO, date=date(year, 1, 1)) for year in (2025, 2020))
    work()
    work()
    assert done() == {latest.pk}
    page = reverse("reviews", args=[old.pk])
    assert "Review 1 game<" in referee.get(page).text
    asked = referee.post(reverse("review-session", args=[old.pk]), follow=True)
    assert "1 game is waiting" in asked.text
    work()
    assert "Costly plays: An" in referee.get(page).text
    assert Job.objects.count() == 1


def test_a_session_that_was_set_aside_is_not_reviewed_unasked(session, still):
    Session.objects.update(set_aside=True)
    work()
    assert not Review.objects.exists()


def test_nothing_is_reviewed_while_many_tables_are_recorded(session, referee, still, monkeypatch):
    monkeypatch.setattr(spare_time, "MOST_TABLES", 1)
    start()
    reviewed(session)
    assert not Job.objects.exists()
    assert "sees to tables and draws first" in shown(referee, session)["review"]["summary"][0]
    Event.objects.update(at=timezone.now() - timedelta(minutes=3))
    work()
    assert done() == {session.pk}


@pytest.mark.slow
def test_nothing_is_reviewed_during_a_large_round_even_while_nobody_taps(db, monkeypatch):
    monkeypatch.setattr(spare_time, "MOST_TABLES", 1)
    live_tournament(Random(1))
    Event.objects.update(at=timezone.now() - timedelta(minutes=10))
    assert spare_time.least_wanted() is None
    published = Round.objects.exclude(published_at=None)
    published.update(published_at=timezone.now() - timedelta(days=1))
    assert spare_time.least_wanted() == Review.Wanted.UNASKED


def test_a_review_shows_its_progress_and_gives_way_to_any_other_job(session, referee, monkeypatch):
    def interrupted(*args, progress, **options):
        progress(0.42)
        percents.append(shown(referee, session)["review"]["percent"])
        queue_job(kind="backup", title="Backup", author="lan")
        return review_game(*args, progress=progress, **options)

    review_game, percents = jobs.review_game, []
    with monkeypatch.context() as patched:
        patched.setattr(jobs, "review_game", interrupted)
        reviewed(session)
    assert (percents, done()) == ([40], set())
    assert Job.objects.get(kind="review").state == Job.State.DONE
    Job.objects.filter(kind="backup").update(state=Job.State.DONE)
    work()
    assert done() == {session.pk}
