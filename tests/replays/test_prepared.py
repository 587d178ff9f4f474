import pytest
from django.db.models import F
from django.utils import timezone

from replays.models import Event, Game, Log
from replays.prepared import insert, prepared, update
from tests.club import start
from tournaments.models import Session

pytestmark = pytest.mark.django_db


def events(log, since):
    return Event.objects.filter(log=log, seq__gt=since).select_related("log").order_by("seq")


@pytest.mark.parametrize(
    "build",
    [
        events,
        lambda log, since: events(log, since).values_list("seq", "at", "log__closed"),
        lambda log, since: events(log, since).values_list("line", flat=True)[:1],
        lambda log, since: Game.objects.filter(log=log, number__gt=since).values_list(
            "start", "over", named=True
        ),
    ],
)
def test_a_prepared_query_gives_what_the_plain_one_does_for_each_argument(build):
    query, logs = prepared(build), [start().log.pk, start(players=["E", "F"]).log.pk]
    asked = [(log, since) for log in logs for since in (0, 2, 99)]
    found = [query(*each) for each in asked]
    assert found == [list(build(*each)) for each in asked]
    assert found[0] != found[2] == []


def test_a_model_comes_with_its_relations_and_annotations(django_assert_num_queries):
    log = start().log
    query = prepared(lambda pk: events(pk, 0).annotate(following=F("seq") + 1))
    with django_assert_num_queries(1):
        event = query(log.pk)[0]
        assert (event.seq, event.following, event.log.head) == (1, 2, log.head)


def test_it_is_built_once_and_read_every_time():
    built = []
    query = prepared(lambda pk: built.append(pk) or Log.objects.filter(pk=pk).values_list("seq"))
    log = Log.objects.create()
    before = query(log.pk)
    Log.objects.update(seq=7)
    assert (before, query(log.pk), len(built)) == ([(0,)], [(7,)], 1)


def test_a_number_too_large_for_the_database_finds_nothing():
    assert prepared(lambda pk: Log.objects.filter(pk=pk))(10**30) == []


def test_what_is_written_by_hand_reads_back_as_it_was():
    log, other, now = Log.objects.create(), Log.objects.create(), timezone.now()
    blanks = dict.fromkeys(("kind", "author", "reason", "request", "hash"), "")
    insert(Event, log_id=log.pk, seq=1, game=1, batch=1, line="'%s\" {table}", at=now, **blanks)
    update(Log, {"id": log.pk}, closed=True, head="%")
    assert list(Event.objects.values_list("line", "at", "key")) == [("'%s\" {table}", now, None)]
    assert list(Log.objects.order_by("pk").values_list("pk", "closed", "head")) == [
        (log.pk, True, "%"),
        (other.pk, False, ""),
    ]


def test_a_model_is_as_django_would_load_it():
    def build(pk):
        return Session.objects.filter(pk=pk).select_related("log", "start_link", "table")

    def held(row):
        own = {name: value for name, value in vars(row).items() if name != "_state"}
        return own, row._state.db, row._state.adding, row._state.fields_cache

    pk = start().pk
    (made,), plain = prepared(build)(pk), build(pk).get()
    assert (held(made), held(made.log)) == (held(plain), held(plain.log))


def test_a_percent_sign_in_the_query_stays_one():
    log = Log.objects.create(seq=7, head="100%s")
    query = prepared(
        lambda pk: Log.objects.filter(pk=pk, head__contains="%s").values_list(F("seq") % 4)
    )
    assert query(log.pk) == [(3,)]
