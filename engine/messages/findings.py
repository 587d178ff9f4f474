"""What an audit can say of a game that stands."""

from engine.messages.remarks import Phrase
from engine.messages.remarks import gettext_noop as _


class Finding(Phrase):
    WRONG_DEALER = "wrong_dealer", _("{player} dealt, but {other} came last and should have.")
    LOWER_CARD_PLAYED = (
        "wrong_opening",
        _("{player} opened, but {other} then played the lower {lowest}."),
        _("{player} opened, but {other} then played the lower {lowest} on line {shown}."),
    )
    LOWER_CARD_HELD = "wrong_opening", _("{player} opened, but {other} held the lower {lowest}.")
    HIGHER_CARD_PLAYED = (
        "short_tribute",
        _("{player} gave {cards} as tribute, then played {kept}."),
        _("{player} gave {cards} as tribute, then played {kept} on line {shown}."),
    )
    HIGHER_CARD_HELD = "short_tribute", _("{player} gave {cards} as tribute, but kept {kept}.")
    OUT_OF_TURN = "out_of_turn", _("{player} played {cards} when it was {other}’s turn.")
    RULING = "ruling", _("A ruling let {player}’s move stand: “{reason}”.")
    WRONG_LEADER = "wrong_leader", _("{player}’s opening stands as played: “{reason}”.")
    WRONG_SWAP = "wrong_swap", _("{player}’s swap stands as played: “{reason}”.")
    CHOP_DISPROVED = (
        "wrong_chop",
        _(
            "{player}’s chop of {other} for {valuables} was noted, but the cards that came out"
            " later leave no room for it. It may have been paid twice."
        ),
    )
    OLD_RESULT = (
        "old_result",
        _(
            "This game began on a result of the game before that the record no longer shows."
            " It stands as it was played, and nobody is at fault."
        ),
    )
    OLD_RULES = (
        "old_result",
        _(
            "This game began under rules that have been corrected since."
            " Its swaps and lead stand as they were played, and nobody is at fault."
        ),
    )


class Unseen(Phrase):
    DEALER = "dealer", _("The dealer was not recorded.")
    PLAYS = "plays", _("Only the result was recorded, so no play could be checked.")
    LATER_PLAYS = (
        "plays",
        _("The last plays of the game were not recorded."),
        _("The plays after line {since} were not recorded."),
    )
    SCORES = "scores", _("The scores were taken as written, and not worked out by the rules.")
    CHOPS_IN_SCORES = "scores", _("Chops are not paid on top of them.")
    CLAIM = "claim", _("The cards of {player}’s instant win were not recorded.")
    SWAP = "swap", _("{player}’s gift of {count} to {other} was not recorded.")
    TRIBUTE = (
        "tribute",
        _("{player}’s tribute could not be checked in full: some cards were not seen."),
    )
    OPENING = "opening", _("A lower card than {player}’s opening could be among those not seen.")
    SUITS = (
        "suits",
        _("Some plays were noted without suits. They were legal if the suits were right."),
    )
    UNTRIED = "suits", _("There were too many choices of suits to try them all.")
    PLAY = (
        "unseen_play",
        _("{player}’s play of {count} was not seen in full, so it may not have been legal."),
    )
    CHOP = "unseen_chop", _("{player}’s play may have been a chop. Nothing was charged for it.")
    MISSING = (
        "missing_plays",
        _("{player} went out with {count} still on the record, so some plays are missing."),
    )
    HAND = "hand", _("{player} had {count} that nobody saw.")
    LEFTOVERS = "leftovers", _("{player} did not show the cards left, so may owe for more.")
    SOME_LEFTOVERS = (
        "leftovers",
        _("{player} showed only some of the cards left, so may owe for more."),
    )
