"""What was stored in one language is read in the other."""

from importlib import import_module

import pytest
from django.apps import apps
from django.utils import translation

from replays.models import Event
from tests.club import RESULT, run_import, start, totals
from tests.tournaments import days
from tournaments import tasks
from tournaments.common.authors import author_name
from tournaments.entries.penalties import penalise
from tournaments.maintenance.club_audit import audit_club
from tournaments.models import Action, Entry, Job, Player
from tournaments.models.titles import job_words, session_title
from tournaments.organising.setup import finish_tournament
from tournaments.players.adding import find_players
from tournaments.players.identities import rename_player
from tournaments.profiles.anonymising import anonymise_player


@pytest.mark.parametrize(
    "english",
    [
        "Daily backup",
        "Drawing round 12",
        "Backup after 100% {Tết} \\1",
        "Review of game 3 of Feast of Tết",
    ],
)
def test_a_jobs_title_goes_into_either_language_and_keeps_its_names(english):
    with translation.override("vi"):
        vietnamese = job_words(english)
    assert vietnamese.split()[0] != english.split()[0]
    assert job_words(vietnamese) == english


def test_a_name_that_the_site_gave_a_session_is_worded_and_a_chosen_one_is_not():
    with translation.override("vi"):
        assert session_title("Cup · Round 2 · Table 11") == "Cup · Vòng 2 · Bàn 11"
        assert job_words("Review of game 1 of Club night").endswith(session_title("Club night"))
        assert [session_title(n) for n in ("Round robin", "Ratings")] == ["Round robin", "Ratings"]


def test_a_files_name_is_no_phrase():
    with translation.override("vi"):
        assert job_words("Backup.tln") == "Backup.tln"


def checked_in_vietnamese():
    with translation.override("vi"):
        job = audit_club(author="lan")
    tasks.run(job.pk)
    job.refresh_from_db()
    return job


def test_damage_that_a_check_found_is_read_in_either_language(organiser):
    start(RESULT)
    Event.objects.filter(seq=2).update(author="x")
    job = checked_in_vietnamese()
    [found] = job.result["faults"]
    assert "Event 2 does not match its hash" in organiser.get(job.get_absolute_url()).text
    page = organiser.get(job.get_absolute_url(), headers={"Accept-Language": "vi"})
    assert found["fault"][1:] in page.text

    del found["damage"]  # As release 0.1 kept it.
    Job.objects.filter(pk=job.pk).update(result=job.result)
    assert found["fault"][1:] in organiser.get(job.get_absolute_url()).text


def test_so_is_damage_to_what_is_worked_out_from_the_games(organiser):
    days.play_round(cup := days.new(4))
    finish_tournament(tournament=cup, author="lan")
    Entry.objects.update(place=1)
    page = organiser.get(checked_in_vietnamese().get_absolute_url())
    assert f"prizes of tournament {cup.pk} are not as due" in page.text


def test_authors_who_are_no_officials_are_worded():
    with translation.override("vi"):
        assert list(map(author_name, ["table link 12", "(command line)", "lan"])) == [
            "điện thoại của bàn (mã 12)",
            "(dòng lệnh)",
            "lan",
        ]


def test_an_upgrade_takes_the_language_out_of_anonymised_names_and_leaves_others(db):
    session = start(RESULT)
    an, binh, chi, _dung = Player.objects.order_by("pk")
    names = {an: f"Anonymous {an.pk}", binh: f"Ẩn danh {binh.pk}", chi: "Anonymous 0"}
    for player, name in names.items():
        rename_player(player=player, name=name, author="lan")
    cup = days.new(4)
    days.publish(cup)
    reason = f"Told Anonymous {an.pk} and Anonymous {an.pk}0"
    penalty = penalise(entry=cup.entries.first(), points="1", reason=reason, author="lan")

    import_module("tournaments.migrations.0009_names_of_the_anonymised").rename(apps, None)

    won = {f"*** {an.pk}": "1", f"*** {binh.pk}": "1", "Anonymous 0": "1", "Dũng": "-3"}
    assert totals(session) == won
    assert list(find_players(f"*** {an.pk}")) == [an]
    penalty.refresh_from_db()
    assert penalty.reason == f"Told *** {an.pk} and Anonymous {an.pk}0"
    assert Action.objects.first().facts["reason"] == penalty.reason


def test_anonymising_twice_does_not_take_the_number_for_a_name(db):
    start(RESULT)
    an = Player.objects.get(name="An")
    anonymise_player(player=an, author="lan")
    job = run_import(f'[Event "Night {an.pk}"]\nSeats "{an}", Chi\nResult Chi, "{an}"')
    anonymise_player(player=an, author="lan")
    assert an.attendances.get(session=job.result["session"]).session.name == f"Night {an.pk}"
