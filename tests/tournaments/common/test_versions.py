"""What is read for all the pages at once is what each page says that it shows."""

import pytest

from tests.tournaments import days
from tournaments.common import versions
from tournaments.models import Player, Session

pytestmark = pytest.mark.django_db


def parts_shown(tournament):
    sessions = Session.objects.all()
    return {
        *map(versions.of_session, sessions),
        *map(versions.of_results, sessions),
        *map(versions.of_player, Player.objects.all()),
        *(
            of(tournament)
            for of in (versions.of_tournament, versions.of_rounds, versions.of_hiding)
        ),
    }


def test_a_reader_gives_every_kind_of_part_as_it_then_stands():
    round = days.publish(tournament := days.new(8))
    before = parts_shown(tournament)
    read = versions.reader_of(map(versions.subject_of, before))
    assert read() == before
    days.play_table(round.tables.first())
    assert read() == parts_shown(tournament) != before


def test_a_subject_that_is_gone_has_no_part():
    subjects = [f"{kind}{'9' * 15}" for kind in "srptdhx"]
    assert versions.reader_of(subjects)() == set()
