"""The fair-play report: its statistics on made-up choices, then the page on a simulated club."""

import re
from pathlib import Path
from random import Random

import pytest
from django.urls import reverse

from benchmarks.simulated_clubs import Club
from engine import Rules
from engine.events import Line, NewGame, Seats, Tag
from engine.notation.writer import write
from engine.play.setup import Setup
from tests.club import RESULT, correct, event, imported, start
from tests.engine.games_with_slips import MISSED_WIN, looked_back
from tournaments import tasks
from tournaments.analysis.chances import chances
from tournaments.analysis.report_page import SIMULATED
from tournaments.analysis.soft_play import Choice, find_soft_play
from tournaments.models import Job, Player

PAGE = "/fair-play/"


def flagged(pass_rate, games=100, hard=lambda opponent: 0.3):
    """Who is flagged when `pass_rate(player, opponent, just_before, costly)` decides."""
    random, choices = Random(1), []
    for game in range(games):
        seats = [0, 1, 2, 3] if game // 10 % 5 else random.sample(range(4), 4)
        for seat, player in enumerate(seats):
            for back in (1, 1, 1, 2, 2, 3, 3):
                opponent = seats[seat - back]
                situation = back == 1, random.random() < hard(opponent)
                passed = random.random() < pass_rate(player, opponent, *situation)
                choices.append(Choice(player, opponent, game // 10, game, 0, situation, passed))
    return {(flag.player, flag.opponent) for flag in find_soft_play(choices).flags}


def soft_play(player, opponent, *_):
    return 0.6 if {player, opponent} == {0, 2} else 0.2


def test_a_pair_who_spare_each_other_are_flagged_and_nobody_else():
    assert flagged(soft_play) == {(0, 2), (2, 0)}


def test_too_few_games_compare_nobody():
    assert flagged(lambda player, opponent, *_: {player, opponent} == {0, 2}, games=9) == set()
    assert find_soft_play([]) == (0, [])


def test_letting_the_seat_before_go_is_no_flag_though_one_opponent_usually_sits_there():
    assert not flagged(lambda player, _, before, costly: 0.7 if before and player == 1 else 0.1)


def test_passing_on_an_opponent_whose_plays_cost_more_to_beat_is_no_flag():
    assert not flagged(
        lambda player, opponent, before, costly: 0.9 if costly and player == 1 else 0.1,
        hard=lambda opponent: 0.9 if opponent == 3 else 0.1,
    )


def test_an_opponent_whom_everybody_lets_go_is_no_flag():
    assert not flagged(lambda player, opponent, *_: 0.5 if opponent == 3 else 0.2)


def test_players_who_never_pass_or_always_do_are_no_flag():
    assert not flagged(lambda player, *_: player % 2, games=20)


def test_a_chance_is_a_turn_with_an_answer_in_hand():
    found = [(MISSED_WIN[c.line], c.opponent, c.passed) for c in chances(looked_back(MISSED_WIN))]
    assert found == [
        ("Bình: 2C", "An", False),
        ("An: pass", "Bình", True),
        ("An: pass", "Bình", True),
        ("An: 2S", "Bình", False),
        ("Bình: 9D", "An", False),
    ]


def simulated_night(games):
    club = Club(Random(2), Rules(), size=4, fixed_seats=True, planted=True)
    setup = Setup(Rules(), seats=("0", "2", "1", "3"))
    events = [Tag("Rules", "classic, opener=lowest"), Seats(setup.seats)]
    for _ in range(games):
        events += [NewGame(), *club.play(setup)]
    return write(
        map(Line, events), name=lambda number: ("An", "<Bình>", "Chi", "Dũng")[int(number)]
    )


def report(organiser):
    organiser.post(PAGE)
    tasks.run(Job.objects.latest("pk").pk)
    return organiser.get(PAGE).text


def links(page):
    return re.findall(r'href="/sessions/(\d+)/games/(\d+)/\?at=(\d+)"', page)


def test_the_page_names_the_pair_and_links_passes_that_they_could_have_beaten(organiser):
    session = imported(simulated_night(games=40))
    page = report(organiser)
    assert re.search("An passes more often on &lt;Bình&gt;|Bình&gt; passes more often on An", page)
    assert "Chi passes more" not in page
    assert "never proof" in page
    assert "simulated" in page
    _, number, at = first = links(page)[0]
    steps = organiser.get(reverse("positions", args=[session.pk, number])).json()["steps"]
    said = steps[int(at)]["text"]
    assert said in ("An passes.", "<Bình> passes.")

    Player.objects.filter(name="An").update(name="Ân")
    correct(session, int(number), added=(event('Void "misdeal"'),))
    page = organiser.get(PAGE).text
    assert "Ân" in page
    assert first[1] not in [number for _, number, _ in links(page)]


def test_a_club_with_results_alone_is_told_what_to_record(organiser):
    start(RESULT)
    assert "No report yet" in organiser.get(PAGE).text
    page = report(organiser)
    assert "Too few games" in page
    assert "Games read: 0 of 1." in page
    assert PAGE in organiser.get(Job.objects.get().get_absolute_url()).text


def test_asking_twice_makes_one_report(organiser):
    organiser.post(PAGE)
    assert "Reading the games" in organiser.post(PAGE, follow=True).text
    assert Job.objects.count() == 1


@pytest.mark.parametrize(
    ("who", "status"), [("referee", 403), ("table_link", 302), ("outsider", 302)]
)
@pytest.mark.slow
def test_only_organisers_see_or_ask_for_the_report(request, who, status):
    client = request.getfixturevalue(who)
    assert (client.get(PAGE).status_code, client.post(PAGE).status_code) == (status, status)
    assert not Job.objects.exists()


def test_the_page_gives_the_simulated_figures_of_the_manual():
    manual = (Path(__file__).parents[3] / "docs" / "fair-play.md").read_text("utf-8")
    assert "| All | {flagged} of {honest} | {found} of {planted} |".format(**SIMULATED) in manual
