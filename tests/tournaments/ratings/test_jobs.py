import re
from datetime import timedelta

from django.db.models import F

from tests.club import start
from tests.tournaments.figures import night, play, queries, words
from tournaments import tasks
from tournaments.models import Job
from tournaments.ratings.jobs import refresh_if_stale
from tournaments.ratings.upkeep import catch_up


def test_one_job_is_queued_however_often_it_is_asked_for_and_none_when_level(organiser):
    assert refresh_if_stale() is None
    night("An, Bình")
    job = refresh_if_stale()
    assert refresh_if_stale() == job == Job.objects.get()
    tasks.run(job.pk)
    assert refresh_if_stale() is None
    assert "2 players are rated" in words(organiser.get(job.get_absolute_url()))


def test_a_failed_job_is_tried_again_after_a_rest_and_old_jobs_are_cleared_away(organiser):
    night("An, Bình")
    failed = refresh_if_stale()
    Job.objects.update(state=Job.State.FAILED)
    assert refresh_if_stale() == failed
    assert "tried again in a minute" in words(organiser.get("/ratings/"))
    Job.objects.update(touched_at=F("touched_at") - timedelta(hours=2))
    again = refresh_if_stale()
    tasks.run(again.pk)
    assert list(Job.objects.all()) == [again]


def test_opening_the_table_brings_it_up_to_date(referee, django_capture_on_commit_callbacks):
    assert "Record a game" in words(referee.get("/ratings/"))
    session = start("Result An, Bình (3), Chi (3), Dũng (5)", rules="lu")
    with django_capture_on_commit_callbacks(execute=True):
        assert "catching up" in words(referee.get("/ratings/"))
    page = words(referee.get("/ratings/"))
    assert "catching up" not in page
    assert re.search(r"An 1 \S+ \S+ Bình 1 (\S+ \S+) Chi 1 \1 Dũng", page)
    play(session, "An, Bình (3), Chi (3), Dũng (5)")
    assert "catching up" in words(referee.get("/ratings/"))


def test_the_table_is_for_officials(outsider):
    assert outsider.get("/ratings/").status_code == 302


def test_the_number_of_queries_does_not_grow(organiser):
    def grow(guests):
        for guest in guests:
            night(f"An, {guest}")
        catch_up()
        return queries(organiser, "/ratings/")

    assert grow(["Bình"]) == grow(["Chi", "Dũng", "Giang"])
