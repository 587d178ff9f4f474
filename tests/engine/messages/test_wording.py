import re
from decimal import Decimal
from string import Formatter

import pytest

from engine.messages.findings import Finding, Unseen
from engine.messages.refusals import Fault
from engine.messages.remarks import Remark
from engine.messages.wording import Wording, plain, signed
from engine.notation.lines import read_line
from engine.notation.reader import Notice
from engine.play.narration import Said, duties, narrate
from engine.scoring.payouts import Reason
from tests.engine.helpers import passes, played, refusal, say

SAMPLES = {
    **dict.fromkeys(["cards", "top", "lowest", "kept", "taken"], (0, 51)),
    **dict.fromkeys(["count", "due_count", "stakes"], 2),
    "players": ("An", "Chi"),
    "valuables": ("quad",),
    "shape": (2, 3),
    "scores": (("An", Decimal(2)),),
    "counts": (("An", 2),),
}


@pytest.mark.parametrize("phrases", [Fault, Finding, Unseen, Said, Reason, Notice])
def test_every_phrase_can_be_worded(phrases):
    for phrase in phrases:
        keys = [key for _, key, _, _ in Formatter().parse(phrase.in_a_file) if key]
        sentence = say(Remark(phrase, {key: SAMPLES.get(key, "An") for key in keys}))
        assert not {"{", "}"} & set(sentence)
        assert "(0, 51)" not in sentence


@pytest.mark.parametrize("phrases", [Fault, Finding, Unseen, Said, Reason])
def test_a_line_is_cited_only_to_somebody_who_is_reading_lines(phrases):
    about_typed_text = ("syntax", "too_large")
    said = [phrase.text for phrase in phrases if phrase.code not in about_typed_text]
    assert [text for text in said if re.search(r"\bline\b|{since}|{shown}", text)] == []


@pytest.mark.parametrize(
    ("before", "line", "words"),
    [
        (["A: 3S", "B: pass"], "B: 9S", "B passed on line 2 and is out of this trick."),
        (["A: 3S"], "C: 9S", "It is B’s turn, not C’s."),
        (["A: 3S", *passes("BC")], "A: pass", "A has the lead and cannot pass."),
        (["A: TH"], "B: 9S", "B’s 9♠ is not higher than A’s 10♥."),
        (["A: 3S 3H"], "B: 9S", "but A’s 3♠ 3♥ is a pair: only the same or a bomb beats it."),
        (["A: 3S 4S 5S"], "B: 9S", "is a run of 3:"),
        (['A: 3S 9H stands "why"'], "B: TS", "is a play of that many cards:"),
        ([], "A: holds 3S", "A was dealt 13 cards, but this hand has 1 card."),
        ([], "A: 3S 1H", "“1H” is not a card."),
        ([], "A: 3S 1H 5D", "“1H” is not a card."),
        ([], "A: stack 3S", "Did you mean “stacks”?"),
        ([], "A: pas", "Did you mean “pass”?"),
        ([], "A: gives 3S", "written like: An: gives 2D 2H to Chi"),
        ([], "Result A, B", "The result leaves out C."),
    ],
)
def test_a_refusal_says_who_what_and_why(before, line, words):
    assert words in str(refusal(played(*before), line))


def test_a_misspelt_name_gets_its_near_match():
    assert "Did you mean “Bình”?" in str(refusal(played(seats="An, Bình"), "Bihn: 3S"))


def test_a_wording_has_its_own_names_and_language():
    class Vietnamese:
        def gettext(self, message):
            return {Fault.MUST_LEAD.text: "{player} phải đánh."}[message]

    wording = Wording({"A": "Dũng"}.get, Vietnamese())
    assert wording.say(refusal(played(), "A: pass").remark) == "Dũng phải đánh."


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ('[Event "{x}"]', "Event: {x}."),
        ("Game 2", "A new game."),
        ("Seats A, B", "In order of play: A, B."),
        ("A: deals", "A deals."),
        ("A: holds 3S", "A is dealt 3♠."),
        ("A: gives ?? to B", "A gives ?? to B."),
        ("A: trades 3S for 4H with B", "A trades 3♠ for 4♥ with B."),
        ("A: claims 2S", "A wins at once with 2♠."),
        ("A: wins instantly", "A wins at once."),
        ("A: TS", "A plays 10♠."),
        ("A: stacks 3S", "A stacks 3♠."),
        ("A: bombs 3S", "A bombs with 3♠."),
        ('A: pass stands "why"', "A passes. It stands by a ruling: “why”."),
        ("A: left 3S", "A was left with 3♠."),
        ("Result A, B", "Result: A, B."),
        ("A: chops B for red 2, quad", "A chopped B: red 2 + quad."),
        ("A: stuck with quad", "A was left with quad."),
        ("Frozen A", "Frozen: A."),
        ('A: penalty 1 "why"', "A pays each player a penalty of 1 stake: “why”."),
        ('Void "why"', "The game is void: “why”."),
        ('As played "why"', "The lead and swaps stand as played: “why”."),
    ],
)
def test_every_kind_of_line_can_be_told(line, sentence):
    assert say(narrate(read_line(line).event)) == sentence


def test_the_duties_of_the_next_game_come_in_the_order_they_are_done():
    assert [
        say(duty) for duty in duties(played("Result A, B, C", rules="san-jose").table.next)
    ] == [
        "C deals.",
        "C gives A their highest 2 cards.",
        "A gives C any 2 cards back.",
        "A leads.",
    ]


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("T? J? Q?", "10 J Q"),
        ("9H 9?", "9♥ 9"),
        ("??", "one unseen card"),
        ("2? ?? ??", "2 + 2 unseen cards"),
    ],
)
def test_half_seen_cards_are_in_words_for_those_who_read_no_lines(cards, words):
    said = narrate(read_line(f"A: {cards}").event)
    assert Wording().say(said) == f"A plays {words}."
    assert "?" in Wording(drawn=True).say(said) == Wording(cite_lines=True).say(said)


def test_amounts_have_no_exponent_and_no_trailing_zeros():
    assert [plain(Decimal(n)) for n in ("5E+3", "0.50", "-0.00")] == ["5000", "0.5", "0"]
    assert [signed(Decimal(n)) for n in (2, 0, -2)] == ["+2", "0", "-2"]
