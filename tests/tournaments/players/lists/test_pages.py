from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.tournaments import days
from tournaments.common.limits import MAX_ENTRIES
from tournaments.models import ListImport, Payment, Player, Tournament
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


class Fields(HTMLParser):
    """What a browser would send from the page as it stands."""

    def __init__(self, page):
        super().__init__()
        self.values = {}
        self.feed(page.text[page.text.index("<main") : page.text.index("</main")])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.select not in self.values):
            self.values[self.select] = attrs["value"]
        elif tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.values[attrs["name"]] = attrs.get("value", "on")


def confirm(client, path, preview, changes=None):
    sent = Fields(preview).values | {"action": "import"} | (changes or {})
    return client.post(path, {name: value for name, value in sent.items() if value is not None})


def club():
    return sorted(Player.objects.values_list("name", "note"))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_our_own_export_imports_again_unchanged(organiser, kind):
    for name, note in AWKWARD:
        add_player(name=name, note=note)
    exported = organiser.get(f"/players.{kind}").content

    def preview():
        return organiser.post(IMPORT, {"file": SimpleUploadedFile("list", exported)})

    assert preview().context["counts"] == {"skipped": 1, "known": len(AWKWARD)}
    Player.objects.all().delete()
    confirm(organiser, IMPORT, preview(), {"others": "new"})
    assert club() == sorted(AWKWARD)


def test_a_list_imported_at_a_tournament_is_entered_in_it(organiser, entries_page):
    add_player(name="An")
    preview = organiser.post(entries_page, {"names": "An, Bình, Chi"})
    tournament = Tournament.objects.get()
    result = organiser.get(confirm(organiser, entries_page, preview).url).text
    for words in ("Added 2 players", "In the club already: 1.", "Players entered: 3."):
        assert words in result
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
    assert "start again" in organiser.post(IMPORT, {"source": "x"}, follow=True).text


def test_a_near_name_is_asked_about_before_anybody_is_added(organiser):
    lan = add_player(name="Huỳnh Ngọc Lan")
    preview = organiser.post(IMPORT, {"names": "Huynh Ngoc Lan\n<b>Chi</b>\nAn\nAn"})
    assert "Did you mean Huỳnh Ngọc Lan?" in preview.text
    assert "<b>Chi" not in preview.text
    again = confirm(organiser, IMPORT, preview, {"is-0": lan.pk})
    assert "Questions to answer first: 1." in again.text
    assert Player.objects.count() == 1
    confirm(organiser, IMPORT, again, {"is-3": "skip"})
    assert [name for name, _note in club()] == ["<b>Chi</b>", "An", "Huỳnh Ngọc Lan"]


@pytest.mark.parametrize(("answer", "players"), [("same", 4), ("new", 8)])
def test_many_questions_can_be_answered_at_once(organiser, answer, players):
    for name in ("Ân", "Bình", "Dũng", "Hà"):
        add_player(name=name)
    preview = organiser.post(IMPORT, {"names": "An\nBinh\nDung\nHa"})
    assert confirm(organiser, IMPORT, preview, {"others": answer}).status_code == 302
    assert Player.objects.count() == players


def test_any_row_can_be_edited_included_or_left_out(organiser):
    preview = organiser.post(IMPORT, {"names": "Total\nAn\nBình"})
    confirm(organiser, IMPORT, preview, {"use-0": "on", "name-1": "Ân (Cao)", "use-2": None})
    assert club() == [("Total", ""), ("Ân", "Cao")]


def test_an_edit_that_is_no_name_is_named_and_the_other_edits_stay(organiser):
    preview = organiser.post(IMPORT, {"names": "An\nBình"})
    again = confirm(organiser, IMPORT, preview, {"name-0": "Ân", "name-1": "x" * 81})
    assert "Line 2, “xxx" in again.text
    assert (Fields(again).values["name-0"], club()) == ("Ân", [])


def test_unclear_columns_are_asked_about_and_a_new_reading_is_shown_first(organiser):
    asked = organiser.post(IMPORT, {"names": "Stone,Jeff,m\nHill,Mark,m"})
    assert "Which columns hold the names" in asked.text
    shown = confirm(organiser, IMPORT, asked, {"column-0": "family", "column-1": "given"})
    assert club() == []
    confirm(organiser, IMPORT, shown)
    assert club() == [("Jeff Stone", ""), ("Mark Hill", "")]


def test_names_pasted_at_a_tournament_are_previewed_only_if_there_is_doubt(organiser, entries_page):
    page = entries_page.removesuffix("import/")
    assert organiser.post(page, {"names": "Ân, Bình"}).status_code == 302
    assert "Did you mean Ân?" in organiser.post(page, {"names": "An"}).text
    preview = organiser.post(page, {"names": "Chi 0900000001"})
    confirm(organiser, entries_page, preview)
    assert sorted(map(str, Tournament.objects.get().entries.all())) == ["Bình", "Chi", "Ân"]


def test_undoing_keeps_whoever_was_there_before_or_has_paid(organiser, entries_page):
    add_player(name="An")
    result = confirm(organiser, entries_page, organiser.post(entries_page, {"names": "An,Bo,Chi"}))
    Payment.objects.create(payer=Player.objects.get(name="Bo"), amount=5, key="fee")
    page = organiser.post(result.url, follow=True).text
    assert "Removed from the club: 1. Taken out of the tournament: 2." in page
    assert club() == [("An", ""), ("Bo", "")]
    assert list(map(str, Tournament.objects.get().entries.all())) == ["Bo"]
    Payment.objects.all().delete()
    organiser.post(result.url)
    assert len(club()) == 2


@pytest.mark.parametrize(("step", "left"), [(days.draw, 0), (days.publish, 4)])
def test_undoing_drops_a_draft_but_keeps_whoever_has_had_a_seat(organiser, step, left):
    cup = days.new(0)
    organiser.post(f"{cup.get_absolute_url()}players/", {"names": "An, Bo, Chi, Em"})
    step(cup)
    organiser.post(ListImport.objects.get().get_absolute_url())
    assert (cup.entries.count(), len(club()), cup.rounds.exists()) == (left, left, bool(left))


def test_a_title_does_not_widen_the_first_column(organiser):
    page = organiser.post(IMPORT, {"names": "Danh sách hội viên\nSTT,Họ tên\n1,An\n2,Bình"})
    assert '<td colspan="2">Danh sách hội viên</td>' in page.text
