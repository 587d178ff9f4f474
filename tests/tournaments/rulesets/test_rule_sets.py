import re
from html import unescape

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from engine import PRESETS, Rules
from replays.errors import Declined
from tests.club import PLAYERS, exported, record, totals
from tournaments.models import Action, RuleSet, Session
from tournaments.rulesets.catalogue import name_of
from tournaments.rulesets.editor import RuleSetForm
from tournaments.rulesets.forms import RulesForm
from tournaments.rulesets.saving import add_rule_set, change_rule_set, delete_rule_set
from tournaments.rulesets.sheet import bomb_details, differences, rule_sheet
from tournaments.templatetags.club import rules_name

OURS = "dem-la, four_threes=yes, red_two=5, frozen_factor=3"


@pytest.fixture
def ours(db):
    return add_rule_set(name="Hội quán", rules=OURS, author="lan")


def words(response):
    assert response.status_code == 200
    return " ".join(unescape(strip_tags(response.text)).replace("\ufe0e", "").split())


def filled(rules, **changes):
    """The editor as a browser would send it."""
    form = RuleSetForm(rules=Rules.parse(rules))
    return {field.name: "" if field.value() is None else field.value() for field in form} | changes


def test_an_organiser_changes_a_preset_and_saves_it_under_a_name(organiser):
    sent = filled("dem-la", name=" Hội  quán ", four_threes="yes", red_two=5, frozen_factor=3)
    sheet = organiser.post(reverse("rule-set-new") + "?from=dem-la", sent, follow=True)
    assert list(RuleSet.objects.values_list("name", "rules")) == [("Hội quán", OURS)]
    assert "A red 2 5 stakes The price of 2♥." in words(sheet)
    assert Action.objects.get().facts == {"name": "Hội quán", "rules": OURS}


@pytest.mark.parametrize("preset", PRESETS)
def test_saving_a_preset_untouched_changes_nothing(preset):
    form = RuleSetForm(filled(preset, name="Ours"), rules=PRESETS[preset])
    assert form.is_valid()
    assert form.cleaned_data["rules"] == preset


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"ending": "last_player"}, "needs a game that ends at the first player out"),
        ({"quad": "1001"}, "less than or equal to 1000"),
        ({"quad": "1.5"}, "whole number"),
        ({"quad": ""}, "required"),
        ({"bombs": "atomic"}, "valid choice"),
        ({"name": "HỘI QUÁN"}, "already rules called"),
        ({"name": "Southern"}, "already rules called"),
        ({"name": "a\x07"}, "not a printable character"),
    ],
)
def test_a_mistake_is_named_and_the_rest_of_the_form_is_kept(organiser, ours, changes, why):
    sent = filled("dem-la", name="Other", red_two=77) | changes
    page = organiser.post(reverse("rule-set-new") + "?from=dem-la", sent)
    assert why in words(page)
    assert 'value="77"' in page.text
    assert RuleSet.objects.count() == 1


def test_a_saved_set_is_changed_copied_and_deleted_from_its_pages(organiser, ours):
    sent = filled(OURS, name="Hội quán", quad=9, instant_win_pays=0)
    organiser.post(reverse("rule-set-edit", args=[ours.pk]), sent)
    ours.refresh_from_db()
    assert (Rules.parse(ours.rules).quad, Rules.parse(ours.rules).instant_win_pays) == (9, 0)
    copy = organiser.get(reverse("rule-set-new"), {"from": ours.pk})
    assert copy.context["form"]["quad"].value() == 9
    assert organiser.get(reverse("rule-set-delete", args=[ours.pk])).status_code == 405
    listing = organiser.post(reverse("rule-set-delete", args=[ours.pk]), follow=True)
    assert "None yet" in words(listing)


def test_a_refused_change_leaves_the_set_as_it_was(ours):
    add_rule_set(name="Other", rules="lu", author="lan")
    for name, rules in (("other", "lu"), ("x" * 61, "lu"), ("New", "poker")):
        with pytest.raises(Declined):
            change_rule_set(rule_set=ours, name=name, rules=rules, author="lan")
    assert (ours.name, RuleSet.objects.get(pk=ours.pk).rules) == ("Hội quán", OURS)


def test_changing_or_deleting_a_set_never_changes_a_session_that_chose_it(organiser, ours):
    offered = organiser.get(reverse("new-session")).text
    value = re.search(r'value="([^"]+)"[^>]*>\s*<span>Hội quán', offered)[1]
    seats = {f"seat{n}": name for n, name in enumerate(PLAYERS[:2], 1)}
    table = {"preset": value, "stake": "1", "name": "Tết", "direction": "clockwise"}
    organiser.post(reverse("new-session"), seats | table)
    session = record(Session.objects.get(), "Result An, Bình (13)", "Game")
    change_rule_set(rule_set=ours, name="Hội quán", rules="lu", author="lan")
    record(session, "Result An, Bình (2)")
    delete_rule_set(rule_set=ours, author="lan")
    record(session, "Bình: stuck with red 2")
    assert totals(session)["An"] == str(13 * 3 + 2 + 5)
    assert f'[Rules "{OURS}"]' in exported(session)
    assert "Hội quán" not in exported(session)


def resent(form):
    return RulesForm({field.name: "" if field.value() is None else field.value() for field in form})


def chosen(form):
    return [named.name for _, named, checked in form.presets() if checked]


def test_a_form_shows_rules_by_their_saved_name_and_keeps_them_once_the_name_is_gone(ours):
    form = RulesForm(rules=Rules.parse(OURS))
    assert (chosen(form), form.changes_options()) == (["Hội quán"], False)
    ours.delete()
    orphan = RulesForm(rules=Rules.parse(OURS))
    assert (chosen(orphan), orphan.changes_options()) == (
        ["Counting cards (đếm lá), changed"],
        False,
    )
    for sent in (resent(form), resent(orphan)):
        assert sent.is_valid()
        assert sent.cleaned_data["rules"] == OURS


def test_single_rules_are_changed_on_top_of_a_saved_set(ours):
    form = RulesForm({"preset": OURS, "stake": "1", "red_two": "0", "four_threes": "no"})
    assert form.is_valid()
    assert form.cleaned_data["rules"] == "dem-la, red_two=0, frozen_factor=3"


def test_a_form_refuses_rules_that_do_not_exist(db):
    assert "no rules called “poker”" in str(RulesForm({"preset": "poker", "stake": "1"}).errors)


def test_any_rules_have_a_name_in_words():
    assert rules_name("southern, chops=no, quad=10") == (
        "Southern (miền Nam); Chops (chặt) are paid: No; A quad: 10 stakes"
    )


def test_a_sheet_leaves_out_what_does_not_apply():
    assert "Amounts, in stakes" not in dict(rule_sheet(PRESETS["classic"]))
    amounts = dict(rule_sheet(PRESETS["dem-la"]))["Amounts, in stakes"]
    assert [rule.value for rule in amounts[-2:]] == ["2 stakes", "1 stake for each card dealt"]


@pytest.mark.parametrize(
    ("rules", "details"),
    [
        (
            "southern",
            "A single 2: beaten by a quad, 3 pairs, 4 pairs. A pair of 2s: beaten by a quad,"
            " 4 pairs. Any 3 pairs: beaten by a quad, 4 pairs. Any quad: beaten by 4 pairs."
            " After passing, only 4 pairs may be played. 4 pairs need not wait for the turn.",
        ),
        (
            "southern, pair_runs=no",
            "A single 2: beaten by a quad. A pair of 2s: beaten by a quad.",
        ),
        (
            "lu",
            "A single 2: beaten by a quad, 3 pairs. A pair of 2s: beaten by a quad."
            " Any single: beaten by a quad. Any pair: beaten by a quad."
            " You may bomb after passing.",
        ),
        (
            "thirteen",
            "A single 2: beaten by a quad, 3 or more pairs. A pair of 2s: beaten by 4 or more"
            " pairs. Three 2s: beaten by 5 or more pairs. You may bomb after passing.",
        ),
    ],
)
def test_the_bombs_are_read_out_from_the_engines_table(rules, details):
    assert " ".join(bomb_details(Rules.parse(rules))) == details


def test_a_comparison_lists_only_what_makes_a_difference():
    found = differences(Rules.parse("classic, quad=9"), Rules.parse("thirteen, chops=no"))
    assert [difference.label for difference in found] == [
        "A run may end in a 2",
        "A pair run may end in 2s",
        "Bombs",
    ]


def test_a_saved_set_is_compared_with_its_preset_unless_another_is_chosen(referee, ours):
    address = reverse("rule-sets-compare")
    assert "A red 2 5 stakes The price of 2♥. 2 stakes" in words(referee.get(address))
    assert "Does not apply" in words(referee.get(address, {"first": ours.pk, "second": "lu"}))
    assert "exactly alike" in words(referee.get(address, {"first": "lu", "second": "lu"}))
    assert "valid choice" in words(referee.get(address, {"first": "999"}))


def test_a_name_stays_text(organiser):
    rule_set = add_rule_set(name="<i>{x}</i>", rules="lu", author="lan")
    pages = ("rule-sets", "rule-sets-compare", "rule-set-new", "new-session")
    for address in (*map(reverse, pages), rule_set.get_absolute_url()):
        page = organiser.get(address).text
        assert "<i>" not in page
        assert "&lt;i&gt;{x}" in page


def test_referees_read_organisers_write_and_anyone_reads_spelt_out_rules(referee, outsider, ours):
    reads = [reverse("rule-sets"), reverse("rule-sets-compare"), ours.get_absolute_url()]
    writes = [
        reverse("rule-set-new") + "?from=lu",
        *(reverse(name, args=[ours.pk]) for name in ("rule-set-edit", "rule-set-delete")),
    ]
    assert {referee.get(address).status_code for address in reads} == {200}
    assert {referee.post(address).status_code for address in writes} == {403}
    assert {outsider.get(address).status_code for address in reads + writes} == {302}
    assert "with 3 changes" in words(outsider.get(reverse("rule-sheet", args=[OURS])))
    assert outsider.get(reverse("rule-sheet", args=["poker"])).status_code == 404


def test_choosing_a_changed_set_again_takes_its_new_rules(ours):
    change_rule_set(rule_set=ours, name="Hội quán", rules="dem-la, quad=9", author="lan")
    shown = RulesForm(rules=Rules.parse(OURS))
    sent = {field.name: field.value() or "" for field in shown}
    for value, _named, _chosen in shown.presets():
        form = RulesForm(sent | {"preset": value}, rules=Rules.parse(OURS))
        assert form.is_valid()
        assert form.cleaned_data["rules"] == value
    assert [value for value, *_ in shown.presets()][:2] == [OURS, "dem-la, quad=9"]


def test_a_choice_is_kept_on_a_refused_form_after_its_name_has_gone(db):
    form = RulesForm({"preset": OURS, "stake": "x"})
    assert not form.is_valid()
    assert [value for value, _named, checked in form.presets() if checked] == [OURS]


def test_rules_go_by_the_clubs_name_for_them(ours):
    assert name_of(Rules.parse(OURS)) == "Hội quán"
    assert name_of(Rules.parse("viet-cong, extras=3♠: 2 to each")) == "VC; 3♠: 2 stakes"
    rare = [named.name for _, named, _ in RulesForm().presets() if not named.common]
    assert rare == ["San Jose", "Pang", "Thirteen", "VC", "Lu"]


EXTRA = {"extra2_name": 'Về "3♠"/3♣', "extra2_stakes": 2, "extra2_way": "from each"}


def test_points_and_extras_are_edited_and_shown_on_the_sheet(organiser, client):
    sent = filled("classic", name="Nhà", payout="points", place_points="5 3 1 0", **EXTRA)
    organiser.post(reverse("rule-set-new") + "?from=classic", sent)
    rules = RuleSet.objects.get().rules
    assert rules == 'classic, payout=points, place_points=5 3 1 0, extras=Về "3♠"/3♣: 2 from each'
    sheet = words(client.get(reverse("rule-sheet", args=[rules])))
    assert "Points for each place 5 3 1 0" in sheet
    assert 'Về "3♠"/3♣ Each other player pays them 2 stakes' in sheet
    assert "Về" in words(organiser.get(reverse("rule-sets-compare")))
    for changes, left in (({}, 1), ({"extra1_name": ""}, 0)):
        form = RuleSetForm(filled(rules, name="Nhà", **changes), rules=Rules.parse(rules))
        assert form.is_valid()
        assert len(Rules.parse(form.cleaned_data["rules"]).extras) == left


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"place_points": "5 x"}, "place_points"),
        ({"extra2_stakes": ""}, "extra2_stakes"),
        ({"extra2_name": ""}, "extra2_name"),
        ({"extra2_name": "a, b"}, "extra2_name"),
        ({"extra1_name": "về", "extra1_stakes": 1, "extra2_name": "VỀ"}, "extra2_name"),
    ],
)
def test_a_slip_in_the_points_or_an_extra_is_shown_at_its_field(changes, field):
    form = RuleSetForm(filled("classic", name="Nhà", **EXTRA) | changes, rules=Rules())
    assert list(form.errors) == [field]


@pytest.mark.parametrize("rules", ["viet-cong", "classic, bombs=viet-cong"])
def test_the_preset_shown_as_vc_is_spelt_out_neither_on_a_sheet_nor_in_the_log(organiser, rules):
    saved = add_rule_set(name="Ours", rules=rules, author="lan")
    for address in (reverse("rule-set", args=[saved.pk]), reverse("actions")):
        assert "viet-cong" not in words(organiser.get(address))
    assert "VC" in words(organiser.get(reverse("actions")))
