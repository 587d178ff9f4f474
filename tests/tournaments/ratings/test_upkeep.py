from datetime import timedelta
from random import Random

import pytest
from django.db.models import F

from replays.models import Score
from replays.recording.writing import undo
from replays.store.sheets import Sheet
from tests.club import correct, event, imported, record, start
from tests.tournaments.figures import DAY, night, play, player
from tournaments.models import Rating, RatingStep, Session, Subtotal, Tally
from tournaments.profiles.merging import merge_players
from tournaments.ratings import upkeep
from tournaments.ratings.skill import MODEL
from tournaments.ratings.upkeep import catch_up, is_stale, rebuild
from tournaments.ratings.verification import first_fault

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def small_transactions(monkeypatch):
    monkeypatch.setattr(upkeep, "SESSIONS_PER_TRANSACTION", 2)


@pytest.fixture
def nights():
    sessions = [
        night("An, Bình, Chi", "Chi, An, Bình", day=5),
        night("Dũng, An", day=3),
        night("Bình, Chi, An", day=7),
        night("Giang, Chi", day=7),
    ]
    catch_up()
    return sessions


def by_openskill_alone():
    model, games, ratings = MODEL, {}, {}
    scores = Score.objects.exclude(place=None).order_by(
        "game__log__session__date", "game__log__session__pk", "game__number"
    )
    for game, pk, place in scores.values_list("game", "participant__attendance__player", "place"):
        games.setdefault(game, {})[pk] = place
    for places in games.values():
        teams = [[ratings.get(pk) or model.rating()] for pk in places]
        rated = model.rate(teams, ranks=list(places.values()))
        ratings |= {pk: team[0] for pk, team in zip(places, rated, strict=True)}
    return {pk: pytest.approx((r.mu, r.sigma)) for pk, r in ratings.items()}


def assert_level():
    assert not is_stale()
    assert {r.player: (r.mu, r.sigma) for r in Rating.objects.all()} == by_openskill_alone()
    assert first_fault() is None


def merge(name, into):
    merge_players(keep=player(into), duplicate=player(name), author="lan")


def move(session, days):
    Session.objects.filter(pk=session.pk).update(date=session.date + timedelta(days))


def delete(session):
    session.delete()
    session.log.delete()


CHANGES = {
    "a new game": lambda nights: play(nights[0], "Bình, Chi, An"),
    "a correction": lambda nights: correct(nights[0], 1, result=event("Result Chi, Bình, An")),
    "an undo": lambda nights: undo(log=nights[1].log, author="lan"),
    "a void": lambda nights: record(nights[0], 'Void "misdeal"'),
    "a tie": lambda _: start("Result An, Bình (3), Chi (3), Dũng (5)", rules="lu", date=DAY),
    "an import": lambda _: imported('[Date "2026-03-04"]\nSeats An, Hà\nResult Hà, An\n'),
    "a merge": lambda _: merge("Giang", into="An"),
    "an earlier date": lambda nights: move(nights[2], -6),
    "a later date": lambda nights: move(nights[1], 9),
    "a deleted session": lambda nights: delete(nights[1]),
    "the last session deleted": lambda nights: delete(nights[3]),
}


@pytest.mark.parametrize("change", CHANGES)
def test_ratings_follow(nights, change):
    CHANGES[change](nights)
    assert is_stale()
    assert first_fault() is None
    catch_up()
    assert_level()


def test_ratings_follow_one_change_after_another(nights):
    changes = [change for name, change in CHANGES.items() if "deleted" not in name]
    Random(1).shuffle(changes)
    for change in changes:
        change(nights)
        catch_up()
        assert_level()


def test_players_who_tie_move_alike():
    start("Result An, Bình (3), Chi (3), Dũng (5)", rules="lu")
    catch_up()
    an, binh, chi, dung = Rating.objects.order_by("player").values_list("value", flat=True)
    assert an > binh == chi > dung


def test_a_new_game_replays_only_itself_and_rates_only_from_its_session_on(nights, monkeypatch):
    play(nights[2], "An, Bình, Chi")
    before = set(RatingStep.objects.values_list("pk", flat=True))
    replayed, replay = [], Sheet.of
    monkeypatch.setattr(Sheet, "of", lambda game: replayed.append(game.number) or replay(game))
    catch_up()
    redone = RatingStep.objects.exclude(pk__in=before).values_list("tally__session", flat=True)
    assert set(redone) == {nights[2].pk, nights[3].pk}
    assert replayed == [2]


def test_a_play_that_finishes_no_game_rates_nothing_again(nights):
    before = list(RatingStep.objects.all())
    record(nights[1], "Game", "Dũng: 3S")
    catch_up()
    assert list(RatingStep.objects.all()) == before
    assert_level()


@pytest.mark.parametrize("stop_at", [0.1, 0.6, 1])
def test_a_run_that_is_cut_short_leaves_the_old_table_and_is_carried_on(nights, stop_at):
    def killed(done):
        if done >= stop_at:
            raise SystemExit

    table = list(Rating.objects.values())
    play(nights[1], "An, Dũng")
    with pytest.raises(SystemExit):
        catch_up(killed)
    assert list(Rating.objects.values()) == table
    assert is_stale()
    catch_up()
    assert_level()


def test_a_run_that_is_overtaken_does_not_write_what_it_had_read(nights):
    def overtake(done):
        if done > 0.5 and not overtaken:
            overtaken.append(play(nights[1], "An, Dũng"))
            catch_up()

    overtaken = []
    play(nights[1], "An, Dũng")
    catch_up(overtake)
    assert overtaken
    assert_level()


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda: Tally.objects.update(games=[]), "the tally of session"),
        (lambda: Tally.objects.update(games=[[1]]), "cannot be read"),
        (lambda: Subtotal.objects.update(payout=99), "the tally of session"),
        (lambda: RatingStep.objects.update(mu=F("mu") + 0.01), "the past ratings of player"),
        (lambda: RatingStep.objects.update(trail=[1]), "the past ratings of player"),
        (lambda: Rating.objects.update(value=F("value") + 1), "the rating of player"),
        (lambda: Rating.objects.first().delete(), "the rating of player"),
    ],
)
def test_a_damaged_row_is_found_and_rebuilt(nights, damage, fault):
    damage()
    assert fault in first_fault()
    rebuild()
    assert_level()
