"""Asking for a review, keeping it, and what the viewer is told."""

import subprocess
import sys

import pytest
from django.urls import reverse

from engine.events import Tag
from replays.errors import Declined
from replays.upkeep.rebuilding import rebuild
from tests.club import correct, event, imported, record, start
from tests.engine.games_with_slips import MISSED_WIN, SLIP, WON_ANYWAY
from tests.engine.review.advisers import preferring
from tests.engine.review.test_whole_game import BY_RANKS
from tests.tournaments.analysis.reviewing import TWO, reviewed, shown, work
from tournaments.analysis.jobs import review_at_once
from tournaments.analysis.reviews import request_review
from tournaments.models import Action, Job, Review
from tournaments.sessions.recording import undo_last
from tournaments.sessions.sharing import open_table_link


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
    work()
    game = shown(referee, session)
    slip = game["review"]["slips"][-1]
    assert marked(game) == "An plays 4♥."
    assert slip["mark"] == "An could have forced going out next, and let it slip."
    said = [step["text"] for step in slip["steps"][1:]]
    assert said == ["An plays 2♥.", "Bình passes.", "An plays 4♥."]
    assert [len(step["hands"][0]) for step in slip["steps"]] == [2, 1, 1, 0]
    assert slip["steps"][-1]["places"] == ["1st", "Last"]


def test_the_viewer_gets_the_mark_and_each_players_place_at_every_step(session, referee):
    reviewed(session)
    game = shown(referee, session)
    mark, (an, binh) = game["review"]["marks"][-1], game["review"]["players"]
    assert game["steps"][mark["step"]]["text"] == mark["played"]["text"] == "An plays 4♥."
    assert mark["mark"] == "This choice cost An about 0.8 places."
    assert mark["better"]["text"] == "An plays 2♥."
    assert mark["reason"] == "Bình has one card left, and is less likely to beat this."
    assert len(an["places"]) == len(game["steps"])
    opening = next(n for n, step in enumerate(game["steps"]) if step["lead"])
    assert [place is None for place in an["places"]].index(False) == opening - 1
    assert (an["places"][-1], binh["places"][-1]) == (2, 1)
    assert an["deal"] + an["play"] == pytest.approx(an["result"]) == -0.5
    assert "a model’s estimates" in game["review"]["summary"][0]


def test_the_api_keeps_its_fields_and_gives_the_new_ones(session, api):
    address = f"/api/v1/sessions/{session.pk}/games/1/review/"
    asked = api.post(address)
    assert (asked.status_code, asked.json()["state"]) == (202, "working")
    work()
    review = api.get(address).json()
    assert set(review["slips"][-1]) == {"line", "mark", "cost", "steps"}
    assert review["marks"][-1]["better"] == {"cards": "2H", "text": "An plays 2♥."}
    assert [each["verdict"] for each in review["marks"][-1]["choices"]] == ["best", "costly"]
    assert [each["name"] for each in review["players"]] == list(TWO)


def test_a_review_by_ranks_shows_no_card_that_the_viewer_does_not(db, referee, monkeypatch):
    preferring(monkeypatch, "A?", to="2S")
    reviewed(session := start(*BY_RANKS, players=TWO))
    game = shown(referee, session)
    mark = game["review"]["marks"][0]
    assert mark["hand"] == game["steps"][mark["step"] - 1]["hands"][0]
    assert mark["better"]["text"] == "An plays A."
    assert game["review"]["summary"][1:] == [
        "Players whose hand is not known are left out.",
        "Some suits were not noted. Nothing that depends on them is marked.",
    ]


def test_a_game_with_a_play_missing_says_that_none_is_judged(db, referee):
    reviewed(session := start(*MISSED_WIN[:-2], "An: out", players=TWO))
    words = "Plays are missing from the record, so none is judged."
    assert shown(referee, session)["review"]["summary"][-1] == words
    assert words in referee.get(reverse("reviews", args=[session.pk])).text


def test_asking_comes_back_to_the_same_position(session, referee):
    asked = referee.post(f"{reverse('review', args=[session.pk, 1])}?at=7&view=0")
    assert asked.url == f"{reverse('viewer', args=[session.pk, 1])}?at=7&view=0#review"


def test_ranks_alone_have_their_forced_wins_if_the_deal_makes_every_suit_certain(
    session, organiser
):
    blurred = start(*("An: 4?" if line == SLIP else line for line in MISSED_WIN), players=TWO)
    piles = []
    for each in (session, blurred):
        reviewed(each)
        slips = shown(organiser, each)["review"]["slips"]
        piles.append([[(step["pile"], step["hands"]) for step in slip["steps"]] for slip in slips])
    assert piles[0] == piles[1] != []


def test_a_review_of_the_ending_alone_still_opens_and_can_be_made_whole(session, referee):
    reviewed(session)
    result = Review.objects.get().result
    Review.objects.update(result={key: result[key] for key in ("slips", "not_solved")})
    game = shown(referee, session)
    assert (marked(game), game["review"]["state"]) == ("An plays 4♥.", "done")
    assert (game["review"]["players"], game["review"]["can_ask"]) == ([], True)
    reviewed(session)
    assert len(shown(referee, session)["review"]["players"]) == 2


def test_a_recorder_may_ask_and_a_spectator_may_only_read(session, table_link, outsider):
    session.shared = True
    session.save()
    page = reverse("viewer", args=[session.pk, 1])
    assert 'id="ask"' not in outsider.get(page).text
    assert "sign-in" in ask(outsider, session).redirect_chain[0][0]
    assert not Job.objects.exists()
    assert 'id="ask"' in table_link.get(page).text
    ask(table_link, session)
    work()
    assert marked(shown(outsider, session)) == "An plays 4♥."


def test_another_tables_recorder_may_not_ask(session, outsider):
    outsider.get(f"{open_table_link(session=start()).get_absolute_url()}state/")
    ask(outsider, session)
    assert not Review.objects.exists()


def test_asking_again_does_nothing_more(session):
    request_review(session=session, number=1, author="lan")
    reviewed(session)
    request_review(session=session, number=1, author="lan")
    assert Job.objects.count() == Action.objects.filter(phrase__contains="review").count() == 1


def test_a_review_that_failed_says_so_and_can_be_asked_for_again(session, referee, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("tournaments.analysis.jobs.review_game", None)
        reviewed(session)
    assert "failed" in shown(referee, session)["review"]["summary"][0]
    reviewed(session)
    assert shown(referee, session)["review"]["state"] == "done"


def test_a_review_survives_a_rebuild(session, referee):
    reviewed(session)
    rebuild(session.log)
    assert marked(shown(referee, session)) == "An plays 4♥."


def test_an_undo_discards_the_review(session, referee):
    reviewed(session)
    undo_last(session=session, author="lan")
    record(session, *WON_ANYWAY[-2:])
    assert shown(referee, session)["review"]["state"] == "possible"
    reviewed(session)
    assert "all the same" in shown(referee, session)["review"]["slips"][-2]["cost"]


def test_a_correction_discards_the_review_and_the_worker_makes_another(session, referee, still):
    work()
    correct(session, 1, tags=(Tag("Rules", "thirteen"),))
    assert shown(referee, session)["review"]["marks"] == []
    work()
    assert shown(referee, session)["review"]["marks"]


def test_the_mark_follows_its_play_when_an_earlier_game_grows(db, referee):
    session = start("Result An, Bình", "Game", *MISSED_WIN, players=TWO)
    reviewed(session, 2)
    before = shown(referee, session, 2)["review"]["marks"][-1]["line"]
    correct(session, 1, added=(event('An: penalty 1 "late"'),))
    game = shown(referee, session, 2)
    assert game["review"]["marks"][-1]["line"] == game["review"]["slips"][-1]["line"] > before
    assert marked(game) == "An plays 4♥."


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
        (["An: 3S", "Result An, Bình"], "hands_unknown"),
    ],
)
def test_a_game_that_cannot_be_reviewed_says_why(db, referee, lines, code):
    session = start(*lines, players=TWO)
    with pytest.raises(Declined) as declined:
        request_review(session=session, number=1, author="lan")
    assert declined.value.code == code
    panel = shown(referee, session)["review"]
    assert (panel["state"], panel["summary"]) == ("impossible", [declined.value.message])


def test_what_the_budget_did_not_reach_is_called_not_solved(session, referee):
    review_at_once(session.log.last_game(), budget=3)
    game = shown(referee, session)
    step = game["review"]["marks"][-1]["step"]
    assert f"Not solved: step {step} and earlier" in game["review"]["summary"][-1]


@pytest.mark.slow
@pytest.mark.sqlite
def test_no_page_call_or_round_of_the_worker_loads_the_model():
    program = (
        "import sys, django; django.setup(); import tienlen.urls, tournaments.tasks;"
        "import tournaments.templatetags.reviews;"
        "print([name for name in sys.modules if name.startswith('engine.advice')])"
    )
    found = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert found.stdout.strip() == b"[]"
