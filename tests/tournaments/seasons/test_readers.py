"""What visitors and members see of a season."""

from datetime import date

from tests.tournaments.figures import night, play, player, queries, tournament, words
from tournaments.models import Season, Tournament
from tournaments.players.adding import private_link, renew_private_link
from tournaments.players.identities import rename_player
from tournaments.seasons.planning import count_event, share_season
from tournaments.seasons.table import season_table

CUP = {"An": {"place": 1}, "Bình": {"place": 2}}


def shared(season):
    share_season(season=season, shared=True, author="lan")
    return season.get_absolute_url()


def test_a_visitor_reads_a_season_only_while_it_is_shared(organiser, outsider, spring):
    session, here = night("An, Bình"), spring.get_absolute_url()
    inside = "", "events/", f"players/{player('An').pk}/", f"sessions/{session.pk}/"
    pages = ["/seasons/", *(here + page for page in inside)]
    organiser.post(f"{here}sharing/", {"share": ""})
    assert {outsider.get(page).status_code for page in pages} == {200}
    assert outsider.post(pages[-1], {"weight": "2"}).status_code == 302
    assert "Content-Disposition" not in outsider.get(f"{here}?export=xlsx")
    organiser.post(f"{here}sharing/")
    assert {outsider.get(page).status_code for page in pages} == {302}


def test_a_members_link_opens_a_private_season_until_it_is_renewed(outsider, spring):
    night("An, Bình")
    assert 'href="/seasons/current/"' in outsider.get(private_link(player("Bình"))).text
    assert "2 Bình You 1 33.3" in words(outsider.get("/seasons/current/", follow=True))
    renew_private_link(player=player("Bình"), author="lan")
    assert outsider.get(spring.get_absolute_url()).status_code == 302


def test_a_member_who_is_not_in_the_table_is_told_why(outsider, spring):
    Season.objects.update(minimum_games=2)
    night("An, Bình")
    outsider.get(private_link(player("An")))
    address = f"/seasons/{spring.pk}/players/{player('An').pk}/"
    assert address in outsider.get(spring.get_absolute_url()).text
    assert "Fewer than two players played 2 games." in words(outsider.get(address))


def test_a_private_night_gives_its_name_date_and_points_and_no_more(outsider, spring):
    counting, other = night("An, Bình", name="Monday", stake="7777"), night("Chi, An", name="Side")
    count_event(season=spring, event=other, counts=False, author="lan")
    here = shared(spring)
    page = outsider.get(f"{here}sessions/{counting.pk}/")
    assert "1 An 66.7" in words(page)
    assert "777" not in words(page)
    assert f'href="{counting.get_absolute_url()}"' not in page.text
    for listing in ("events/", f"players/{player('An').pk}/"):
        assert "Side" not in words(outsider.get(here + listing))
    for unnamed in (f"sessions/{other.pk}/", f"players/{player('Chi').pk}/"):
        assert outsider.get(here + unnamed).status_code == 404


def test_hidden_standings_count_only_for_officials_until_they_are_shown(referee, outsider, spring):
    cup, here = tournament(CUP, shared=True, standings_hidden=True), shared(spring)
    night("Bình, An", day=2)
    assert "An 2 100.0" in words(referee.get(here))
    assert "only officials see it counted" in words(referee.get(here))
    outsider.get(private_link(player("An")))
    assert "An You 1 33.3" in words(outsider.get(here))
    assert "Tết Cup counts once its standings are shown." in words(outsider.get(here))
    assert "66.7" not in words(outsider.get(f"{here}tournaments/{cup.pk}/"))
    Tournament.objects.update(standings_hidden=False)
    assert "An You 2 100.0" in words(outsider.get(here))


def test_a_crowd_shares_one_table_until_a_game_or_a_name_changes(outsider, spring):
    session, here = night("An, Bình"), shared(spring)
    assert queries(outsider, here) > queries(outsider, here) <= 7
    play(session, "Bình, An", "Bình, An")
    assert season_table(spring).leaders == [player("Bình")]
    rename_player(player=player("Bình"), name="Bính", author="lan")
    assert "1 Bính" in words(outsider.get(here))


def test_the_ratings_are_shared_from_their_page_and_the_api(organiser, api):
    for _click in range(2):
        organiser.post("/club/ratings-sharing/", {"share": ""})
    assert api.get("/api/v1/club/").json()["ratings_shared"] is True
    answer = api.patch("/api/v1/club/", {"ratings_shared": False}, format="json")
    assert answer.json()["ratings_shared"] is False
    said = [action["text"] for action in api.get("/api/v1/actions/").json()["results"]]
    assert said[:2] == ["Stopped sharing the ratings.", "Shared the ratings."]
    assert said.count("Shared the ratings.") == 1


def test_a_private_season_tells_a_member_how_to_get_in(organiser, outsider):
    season = Season.objects.create(name="All", first_day=date.min, last_day=date.max)
    assert "open your private link" in outsider.get(season.get_absolute_url(), follow=True).text
