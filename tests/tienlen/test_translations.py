import json
import re

import pytest
from django.utils import translation

from tests import catalogue
from tests.club import RESULT, record, start, tap
from tournaments.models import Player
from tournaments.players.adding import add_player

UPDATE = "Run `python -m tests.catalogue`, and translate what is new."
VIETNAMESE = {"Accept-Language": "vi-VN,vi"}


@pytest.mark.parametrize("domain", catalogue.DOMAINS)
def test_every_marked_phrase_is_translated_and_compiled(domain):
    written = catalogue.read(domain)
    done = {(each.id, each.context) for each in written if each.id and not each.fuzzy}
    assert done == set(catalogue.marked(domain)), UPDATE
    assert [each.id for each in written if not all(catalogue.as_tuple(each.string))] == []
    mo = catalogue.FOLDER / f"{domain}.mo"
    assert mo.read_bytes() == catalogue.compiled(written), UPDATE


@pytest.mark.parametrize("domain", catalogue.DOMAINS)
def test_a_translation_has_the_gaps_and_markup_of_its_phrase(domain):
    def parts(text):
        return sorted(re.findall(r"%\(\w+\)[sd]|%%?|\{\w+\}|</?\w+>", text))

    for each in list(catalogue.read(domain))[1:]:
        phrase, [words] = catalogue.as_tuple(each.id)[-1], catalogue.as_tuple(each.string)
        assert parts(words) == parts(phrase), phrase


def test_the_recorder_holds_the_scripts_phrases_in_its_language_and_no_others(session, organiser):
    def phrases(**options):
        page = organiser.get(f"{session.get_absolute_url()}record/", **options).text
        return json.loads(re.search(r'<script id="phrases"[^>]*>(.*?)</script>', page)[1])

    written = {each.id: each.string for each in catalogue.read("djangojs") if each.id}
    assert phrases(headers=VIETNAMESE) == written
    assert phrases() == {}


def test_a_device_gets_its_own_language_until_it_chooses_another(outsider):
    assert "Đăng nhập" in outsider.get("/", headers=VIETNAMESE).text
    outsider.post("/language/", {"language": "en", "next": "/"})
    assert "Sign in" in outsider.get("/", headers=VIETNAMESE).text


def test_a_refusal_is_in_the_tables_own_words(session, table_link):
    record(session, "An: 3S", "Bình: 2S")
    table_link.post("/language/", {"language": "vi"})
    refusal = tap(table_link, session, "Chi: 3H").json()["error"]["message"]
    assert refusal == "3♥ của Chi không lớn hơn 2♠ của Bình."


def test_amounts_and_dates_follow_the_language(organiser):
    lines = RESULT, "An: chops Dũng for red 2"
    session = start(*lines, rules="southern, red_two=9", stake="1000.5")
    type(session).objects.update(date="2026-02-17")
    page = organiser.get(session.get_absolute_url(), headers=VIETNAMESE).text
    for words in ("cược 1.000,5", "17/02/2026", "Bị chặt: heo đỏ, giá 9 cược", "Heo đỏ: 9 cược"):
        assert words in page


@pytest.mark.parametrize(
    ("language", "order"),
    [
        ("en", ["Ân", "Đào", "Dũng", "Lê Bình", "Mà", "Má", "Trần Anh"]),
        ("vi", ["Trần Anh", "Ân", "Lê Bình", "Dũng", "Đào", "Mà", "Má"]),
    ],
)
def test_names_sort_as_the_language_does(db, language, order):
    for name in ("Mà", "Trần Anh", "Đào", "Má", "Ân", "Lê Bình", "Dũng"):
        add_player(name=name)
    with translation.override(language):
        players = list(Player.objects.all())
        assert list(map(str, players)) == order
        assert sorted(players, key=lambda player: player.order) == players
