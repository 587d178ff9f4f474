import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tournaments.common.limits import MAX_ENTRIES
from tournaments.models import Player, Tournament
from tournaments.players.adding import add_player

IMPORT = "/players/import/"
AWKWARD = [
    *[(name, "") for name in ("=1+1", "+x", "-x", "@x", "007", "'007", "1. An", "Total", "Name")],
    *[(name, "") for name in ("Lê, An", 'G "Ace"', "a;=b", "_x0041_", "---", "An (cao)", "#N/A")],
    *[("Tonight:", ""), ("Dũng", ""), ("Dũng", "2"), ("Dũng", "=x"), ("x" * 80, "")],
]


@pytest.fixture
def entries_page(db):
    tournament = Tournament.objects.create(name="Giải Tết", time_zone="UTC", rules="classic")
    return f"{tournament.get_absolute_url()}players/import/"


def confirm(client, path, preview, **choices):
    return client.post(path, {"rows": preview.context["packed"], **choices})


def club():
    return sorted(Player.objects.values_list("name", "note"))


def test_nobody_is_added_until_the_preview_is_confirmed(organiser):
    an = add_player(name="Ân")
    preview = organiser.post(IMPORT, {"names": "Tối nay:\nAn\nBình\n<b>Chi</b>"})
    for words in ("This is a title.", "Perhaps the same as Ân", "&lt;b&gt;Chi"):
        assert words in preview.text
    assert club() == [("Ân", "")]
    assert (
        confirm(organiser, IMPORT, preview, **{"row-1": an.pk, "row-3": "skip"}).url == "/players/"
    )
    assert club() == [("Bình", ""), ("Ân", "")]


def test_confirming_twice_adds_nobody_twice(organiser):
    preview = organiser.post(IMPORT, {"names": "An\nAn\nBình"})
    confirm(organiser, IMPORT, preview)
    confirm(organiser, IMPORT, preview)
    assert club() == [("An", ""), ("An", "2"), ("Bình", "")]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_our_own_export_imports_again_unchanged(organiser, kind):
    for name, note in AWKWARD:
        add_player(name=name, note=note)
    exported = organiser.get(f"/players.{kind}").content

    def preview():
        return organiser.post(IMPORT, {"file": SimpleUploadedFile("list", exported)})

    assert preview().context["counts"] == {"skipped": 1, "known": len(AWKWARD)}
    Player.objects.all().delete()
    confirm(organiser, IMPORT, preview())
    assert club() == sorted(AWKWARD)


def test_a_list_imported_at_a_tournament_is_entered_in_it(organiser, entries_page):
    add_player(name="An")
    preview = organiser.post(entries_page, {"names": "An, Bình, Chi"})
    tournament = Tournament.objects.get()
    assert confirm(organiser, entries_page, preview).url == tournament.get_absolute_url()
    assert sorted(map(str, tournament.entries.all())) == ["An", "Bình", "Chi"]


def test_a_list_that_the_tournament_declines_adds_nobody_and_stays_on_the_page(
    organiser, entries_page
):
    names = "\n".join(f"Player {number}" for number in range(MAX_ENTRIES + 1))
    again = confirm(organiser, entries_page, organiser.post(entries_page, {"names": names}))
    assert "takes at most" in again.text
    assert again.context["counts"] == {"new": MAX_ENTRIES + 1}
    assert club() == []


def test_a_file_that_cannot_be_read_says_why(organiser):
    page = organiser.post(IMPORT, {"file": SimpleUploadedFile("list.xlsx", b"PK\x03\x04 cut")})
    assert "The workbook is damaged." in page.text


def test_a_damaged_preview_starts_again(organiser):
    assert "start again" in organiser.post(IMPORT, {"rows": "x"}, follow=True).text
