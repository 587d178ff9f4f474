"""Asking for a review, keeping it, and what the viewer is told."""

import pytest
from django.urls import reverse

from engine.events import Tag
from replays.errors import Declined
from replays.recording.writing import undo
from replays.upkeep.rebuilding import rebuild
from tests.club import correct, event, imported, record, start
from tests.engine.games_with_slips import MISSED_WIN, SLIP, WON_ANYWAY
from tournaments import tasks
from tournaments.analysis.reviews import request_review, review_at_once
from tournaments.models import Job
from tournaments.sessions.sharing import open_table_link

TWO = ("An", "Bình")


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr("tournaments.analysis.reviews.BUDGET", 3000)


@pytest.fixture
def session(db):
    return start(*MISSED_WIN, players=TWO)


def reviewed(session, number=1):
    job = request_review(session=session, number=number, author="lan").job
    tasks.run(job.pk)
    job.refresh_from_db()
    return job


def shown(client, session, number=1):
    return client.get(reverse("positions", args=[session.pk, number])).json()


def test_ranks_alone_are_reviewed_if_the_deal_makes_every_suit_certain(session, organiser):
    blurred = start(*("An: 4?" if line == SLIP else line for line in MISSED_WIN), players=TWO)
    piles = []
    for each in (session, blurred):
        reviewed(each)
        slips = shown(organiser, each)["review"]["slips"]
        piles.append([[(step["pile"], step["hands"]) for step in slip["steps"]] for slip in slips])
    assert piles[0] == piles[1] != []


def marked(game):
    """What was played at the last slip."""
    line = game["review"]["slips"][-1]["line"]
    return next(step["text"] for step in game["steps"] if step["line"] == line)


def ask(client, session, number=1):
    return client.post(reverse("review", args=[session.pk, number]), follow=True)


def test_the_viewer_gets_the_slip_and_each_position_of_its_winning_line(session, referee):
    assert shown(referee, session)["review"]["state"] == "possible"
    ask(referee, session)
    assert shown(referee, session)["review"]["state"] == "working"
    tasks.run(Job.objects.get().pk)
    game = shown(referee, session)
    slip = game["review"]["slips"][-1]
    assert marked(game) == "An plays 4♥."
    assert slip["mark"] == "An could have forced going out next, and let it slip."
    said = [step["text"] for step in slip["steps"][1:]]
    assert said == ["An plays 2♥.", "Bình passes.", "An plays 4♥."]
    assert [len(step["hands"][0]) for step in slip["steps"]] == [2, 1, 1, 0]
    assert slip["steps"][-1]["places"] == ["1st", "Last"]


def test_a_recorder_may_ask_and_a_spectator_may_only_read(session, table_link, outsider):
    session.shared = True
    session.save()
    page = reverse("viewer", args=[session.pk, 1])
    assert 'id="ask"' not in outsider.get(page).text
    assert "sign-in" in ask(outsider, session).redirect_chain[0][0]
    assert not Job.objects.exists()
    assert 'id="ask"' in table_link.get(page).text
    ask(table_link, session)
    tasks.run(Job.objects.get().pk)
    assert marked(shown(outsider, session)) == "An plays 4♥."


def test_another_tables_recorder_may_not_ask(session, outsider):
    outsider.get(f"{open_table_link(session=start()).get_absolute_url()}state/")
    ask(outsider, session)
    assert not Job.objects.exists()


def test_asking_again_queues_nothing_more(session):
    request_review(session=session, number=1, author="lan")
    reviewed(session)
    request_review(session=session, number=1, author="lan")
    assert Job.objects.count() == 1


def test_a_failed_search_can_be_asked_for_again(session, referee):
    request_review(session=session, number=1, author="lan")
    Job.objects.update(state=Job.State.FAILED)
    assert shown(referee, session)["review"]["state"] == "possible"
    assert reviewed(session).state == "done"


def test_a_review_survives_a_rebuild(session, referee):
    reviewed(session)
    rebuild(session.log)
    assert marked(shown(referee, session)) == "An plays 4♥."


def test_an_undo_discards_the_review(session, referee):
    reviewed(session)
    undo(log=session.log, author="lan")
    assert shown(referee, session)["review"]["slips"] == []
    record(session, *WON_ANYWAY[-2:])
    assert shown(referee, session)["review"]["state"] == "possible"
    reviewed(session)
    assert "all the same" in shown(referee, session)["review"]["slips"][-2]["cost"]


def test_a_correction_discards_the_review(session, referee):
    reviewed(session)
    correct(session, 1, tags=(Tag("Rules", "thirteen"),))
    assert shown(referee, session)["review"]["state"] == "possible"


def test_the_mark_follows_its_play_when_an_earlier_game_grows(db, referee):
    session = start("Result An, Bình", "Game", *MISSED_WIN, players=TWO)
    reviewed(session, 2)
    before = shown(referee, session, 2)["review"]["slips"][-1]["line"]
    correct(session, 1, added=(event('An: penalty 1 "late"'),))
    game = shown(referee, session, 2)
    assert game["review"]["slips"][-1]["line"] > before
    assert marked(game) == "An plays 4♥."


def test_a_game_undone_before_the_worker_comes_fails_its_job_plainly(session, organiser):
    job = request_review(session=session, number=1, author="lan").job
    undo(log=session.log, author="lan")
    tasks.run(job.pk)
    assert "once the game is over" in organiser.get(job.get_absolute_url()).text


def test_the_job_page_leads_back_to_the_game(session, organiser):
    page = organiser.get(reviewed(session).get_absolute_url())
    assert f"/sessions/{session.pk}/games/1/#review" in page.text


def test_hands_learnt_from_the_plays_alone_are_enough(db, referee):
    plays = [line for line in MISSED_WIN if "holds" not in line]
    session = imported("\n".join(['[Passes "implied"]', "Seats An, Bình", *plays, "An: left 2H"]))
    reviewed(session)
    assert marked(shown(referee, session)) == "An plays 4♥."


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        (MISSED_WIN[:-1], "not_over"),
        ([*MISSED_WIN[:-1], 'Void "misdeal"'], "void"),
        (["Result An, Bình"], "no_plays"),
        (MISSED_WIN[2:], "hands_unknown"),
    ],
)
def test_a_game_that_cannot_be_reviewed_says_why(db, referee, lines, code):
    session = start(*lines, players=TWO)
    with pytest.raises(Declined) as declined:
        request_review(session=session, number=1, author="lan")
    assert declined.value.code == code
    panel = shown(referee, session)["review"]
    assert (panel["state"], panel["summary"]) == ("impossible", [declined.value.message])
    assert not review_at_once(session=session, number=1)


def test_what_the_budget_did_not_reach_is_called_not_solved(session, referee):
    assert not review_at_once(session=session, number=1, budget=3)
    game = shown(referee, session)
    line = game["steps"][MISSED_WIN.index(SLIP) + 1]["line"]
    assert f"Not solved: line {line} and earlier" in game["review"]["summary"][-1]


def test_a_review_at_once_tells_whether_a_win_was_missed(session, referee):
    assert review_at_once(session=session, number=1, budget=3000)
    assert shown(referee, session)["review"]["state"] == "done"
    assert not Job.objects.exists()
