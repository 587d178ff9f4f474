"""Nobody who only taps meets the notation, or the number of a line."""

import re

import pytest
from django.utils.translation import override

from engine.messages.findings import Finding, Unseen
from engine.messages.refusals import Fault, Refusal
from engine.play.narration import Said
from engine.scoring.payouts import Reason
from replays.errors import Refused, in_words
from tests.club import RESULT, correct, event, record, start, tap
from tests.tournaments.corrections.pages import Page, words

CITES_A_LINE = re.compile(r"\b[Ll]ines?\b|[Dd]òng|\{(since|shown|line)\}")
NOTATION = re.compile(r"\b[3-9TJQKA2][SCDH]\b|\bP\d\b|\[\w+ \"|\w=\w|: (pass|chops|deals|pays)\b|#")
# These are about what was just typed, which is on the screen.
OF_TYPING = ("syntax", "too_large")
LOCKED_OUT = ["An: 3S", "Bình: pass", "Chi: 9S", "Dũng: pass", "An: KS"]


def test_no_refusal_finding_or_reason_cites_a_line():
    phrases = [p for p in (*Fault, *Finding, *Unseen, *Reason, *Said) if p.code not in OF_TYPING]
    assert [phrase for phrase in phrases if CITES_A_LINE.search(phrase.text)] == []


@pytest.mark.parametrize("language", ["en", "vi"])
def test_every_refusal_with_a_line_among_its_facts_gives_it_only_to_a_program(language):
    faults = [fault for fault in Fault if re.search(r"\{(since|shown|line)\}", fault.in_a_file)]
    assert faults
    facts = {"player": "An", "other": "Chi", "cards": (0,), "top": (1,)}
    for fault in faults:
        with override(language), pytest.raises(Refused) as caught, in_words():
            raise Refusal(fault, since=417, shown=417, line=417, **facts).at(418)
        assert not re.search("41[78]", caught.value.message + caught.value.discreet_message)
        assert "417" in caught.value.numbered_message


def test_the_recorder_and_correct_name_the_play_and_the_api_its_line(
    session, table_link, referee, api
):
    record(session, *LOCKED_OUT)
    tapped = tap(table_link, session, "Bình: AS").json()["error"]["message"]
    corrected = Page(referee, session).retype("An: KS", "An: KS\nBình: AS").text
    assert "out of this trick" in tapped
    assert f"Game 1, at “Bình plays A♠”: {tapped}" in corrected
    assert not CITES_A_LINE.search(tapped + corrected)
    sent = {"seq": session.log.seq, "key": "k", "line": "Bình: AS"}
    answer = api.post(f"/api/v1/sessions/{session.pk}/events/", sent, format="json").json()
    assert "on line 6" in answer["error"]["message"]


@pytest.mark.parametrize("language", ["en", "vi"])
def test_history_undo_audit_and_correct_speak_in_sentences(db, referee, language):
    swaps = ["Dũng: gives KH AH to An", "An: gives 3C 4S to Dũng"]
    swaps += ["Chi: gives ?? to Bình", "Bình: gives ?? to Chi"]
    plays = ["An: 5S", "Bình: pass", "Chi: pass", "Dũng: 2H", "An: chops Chi for black 2"]
    session = start(RESULT, "Game", "Chi: deals", *swaps, *plays, rules="southern, swap=tribute")
    record(session, "Scores An 6, Bình -2, Chi -3, Dũng -1", 'An: pays Chi 1 "bia"')
    correct(
        session, 2, tags=(event('[Stake "2"]'), event('[Rules "southern, swap=tribute, quad=5"]'))
    )
    for page in ("history/", "undo/", "audit/", "games/2/correct/"):
        answer = referee.get(
            session.get_absolute_url() + page, headers={"Accept-Language": language}
        )
        text = words(answer.text)
        assert not NOTATION.search(text), page
        assert not CITES_A_LINE.search(text), page
        assert 'class="card suit-H"' in answer.text or page == "undo/"
