import pytest

from replays.errors import Declined
from replays.models import Event, Score
from tests.club import RESULT, exported, record, start, totals
from tournaments.common.actions import worded
from tournaments.models import Action, Payment, Player, Tournament
from tournaments.players.adding import add_player, private_link, renew_private_link
from tournaments.players.identities import rename_player
from tournaments.profiles.anonymising import anonymise_player
from tournaments.profiles.merging import merge_players

pytestmark = pytest.mark.django_db


def player(name):
    return Player.objects.get(name=name, note="")


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Event, Score)]


def log():
    return [entry.text for entry in worded(Action.objects.all())]


def test_two_people_may_share_a_name():
    labels = [add_player(name=name).label for name in ("An", "an", "AN")]
    assert labels == ["An", "an (2)", "AN (3)"]


def test_search_ignores_accents(organiser):
    for name in ("Đặng Văn Dũng", "Bình"):
        add_player(name=name)
    page = organiser.get("/players/", {"q": "dung DANG\0"}).context["page"]
    assert [found.name for found in page] == ["Đặng Văn Dũng"]


def test_a_new_name_shows_in_the_log_and_changes_no_event_or_figure():
    session = start(RESULT)
    before, figures = stored(), totals(session)
    rename_player(player=player("An"), name='Lê, "An"', author="lan")
    assert stored() == before
    figures['Lê, "An"'] = figures.pop("An")
    assert totals(session) == figures


def test_taking_the_name_of_somebody_at_the_same_table_makes_a_namesake():
    session = start(RESULT)
    rename_player(player=player("An"), name="chi", author="lan")
    record(session, "Game", 'Result "chi (2)", Bình, Chi, Dũng')
    assert set(totals(session)) == {"chi (2)", "Bình", "Chi", "Dũng"}
    assert Player.objects.count() == 4


def test_merging_moves_everything_and_changes_no_event_or_figure():
    start(RESULT)
    later = start("Result Anh, Chi", players=["Anh", "Chi"])
    an, anh = player("An"), player("Anh")
    tournament = Tournament.objects.create(name="Cup", time_zone="UTC", rules="classic")
    entry = tournament.entries.create(player=anh, place=1)
    payment = Payment.objects.create(payer=anh, payee=player("Chi"), amount=1, key="k")
    link, before, won = renew_private_link(player=anh, author="lan"), stored(), totals(later)["Anh"]

    merge_players(keep=an, duplicate=anh, author="lan")

    assert (stored(), totals(later)["An"]) == (before, won)
    assert (an.attendances.count(), an.entries.get(), an.payments_made.get()) == (2, entry, payment)
    assert not Player.objects.filter(name="Anh").exists()
    assert private_link(an) == link
    assert log()[:2] == ["Merged a duplicate into An.", "Made a new private link for An."]


def test_two_merges_cannot_swallow_each_other():
    an, anh = add_player(name="An"), add_player(name="Anh")
    merge_players(keep=an, duplicate=anh, author="lan")
    for keep in (anh, an):
        with pytest.raises(Declined):
            merge_players(keep=keep, duplicate=an, author="lan")
    assert list(Player.objects.all()) == [an]


def test_anonymising_leaves_no_name_nickname_or_link():
    session = start(RESULT)
    dung, before, won = player("Dũng"), stored(), totals(session)["Dũng"]
    rename_player(player=dung, name="Dũng", note="Cao", author="lan")
    private_link(dung)
    anonymise_player(player=dung, author="lan")
    everything = f"{exported(session)} {log()} {list(Player.objects.filter(pk=dung.pk).values())}"
    assert not any(word in everything.lower() for word in ("dũng", "dung", "cao"))
    assert Player.objects.get(pk=dung.pk).secret is None
    assert (stored(), totals(session)[f"*** {dung.pk}"]) == (before, won)


def test_a_private_link_stays_until_it_is_renewed(organiser):
    an = add_player(name="An")
    edit = f"/players/{an.pk}/edit/"
    page, link = organiser.get(edit), private_link(an)
    assert link in page.text
    organiser.post(edit, {"action": "renew"})
    assert link not in organiser.get(edit).text


def test_the_page_renames_at_once_and_anonymises_only_when_sure(organiser):
    edit = f"/players/{add_player(name='An').pk}/edit/"
    organiser.post(edit, {"action": "rename", "name": "Ân", "note": "cao"})
    organiser.post(edit, {"action": "anonymise"})
    assert Player.objects.get().label == "Ân (cao)"
    organiser.post(edit, {"action": "anonymise", "sure": "on"})
    assert Player.objects.get().label.startswith("*** ")


def test_the_list_of_players_takes_few_queries(organiser, django_assert_max_num_queries):
    for number in range(20):
        add_player(name=f"Player {number}")
    with django_assert_max_num_queries(6):
        organiser.get("/players/")
