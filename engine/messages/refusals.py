"""Every way in which a line can be refused."""

from typing import Any, Final

from engine.messages.remarks import Phrase, Remark
from engine.messages.remarks import gettext_noop as _
from engine.messages.wording import Wording

_GAME_OVER: Final = (
    _("This game is over."),
    _("This game is over. Start the next one with a Game line."),
)


class Fault(Phrase):
    # Reading
    UNREADABLE = (
        "syntax",
        _("“{text}” is not a line of a game. A play is written like “An: 3S 4D 5H”."),
    )
    UNKNOWN_ACTION = (
        "syntax",
        _("“{text}” is neither cards nor an action. A card is a rank and a suit, like 3S or 10♥."),
    )
    BAD_CARD = "syntax", _("“{text}” is not a card. A card is a rank and a suit, like 3S or 10♥.")
    BAD_FORM = "syntax", _("This line should be written like: {example}")
    UNSEEN_CARD = "syntax", _("?? can only stand for a card that was played, given or traded.")
    SUIT_NEEDED = (
        "syntax",
        _("{cards} needs its suit here. Only a card that was played or left can go without."),
    )
    OPEN_QUOTE = "syntax", _("A quotation mark is opened and never closed.")
    CONTROL_CHARACTER = "syntax", _("The line holds {text}, which is not a printable character.")
    SEVERAL_LINES = "syntax", _("Send one line at a time.")
    BAD_ENCODING = "syntax", _("The file is not text in a known encoding. Save it as UTF-8.")
    CANNOT_OPEN = "unreadable", _("The file cannot be opened: {text}.")
    NO_GAME = "syntax", _("There is no game in this file.")
    BAD_NAME = (
        "syntax",
        _(
            "“{text}” is not a name. Put a name in double quotes if it holds a comma, colon, "
            "bracket or quote."
        ),
    )
    NO_REASON = "syntax", _("Give a reason.")
    UNKNOWN_VALUABLE = "syntax", _("“{text}” is not one of: {choices}.")
    EMPTY_NAME = "syntax", _("A name is missing.")
    SEATED_TWICE = "syntax", _("“{text}” is seated twice.")
    TOO_FEW_SEATS = "syntax", _("A table needs at least two players.")
    BAD_STAKE = "syntax", _("“{text}” is not a stake. Write a number above zero, like 2 or 0.25.")
    AMBIGUOUS_STAKE = (
        "syntax",
        _("The stake “{text}” could mean {thousands} or {decimal}. Write the one you mean."),
    )
    BAD_NUMBER = "syntax", _("“{text}” is not an amount. Write a number, like 6, -2 or 0.5.")
    AMBIGUOUS_NUMBER = (
        "syntax",
        _("The amount “{text}” could mean {thousands} or {decimal}. Write the one you mean."),
    )
    SCORE_MISSING = "syntax", _("“{text}” should be a name and then an amount, like “An -2”.")
    NOTHING_PAID = "syntax", _("A side payment is an amount above zero.")
    BAD_PASSES = "syntax", _("Passes is “implied” or “written”, not “{text}”.")
    FILE_TOO_LARGE = "too_large", _("The file is larger than {limit} MB.")
    LINE_TOO_LONG = "too_large", _("The line is longer than {limit} characters.")
    TIDY_LINE_TOO_LONG = (
        "too_large",
        _("Written out in full, the line would be longer than {limit} characters."),
    )
    NAME_TOO_LONG = "too_large", _("A name is longer than {limit} characters.")
    TOO_MANY_SEATS = "too_large", _("A table seats at most {limit} players.")
    STAKE_TOO_LARGE = "too_large", _("A stake is at most {limit}, with at most {places} decimals.")
    NUMBER_TOO_LARGE = (
        "too_large",
        _("An amount is at most {limit}, with at most {places} decimals."),
    )
    AMOUNT_TOO_FINE = (
        "too_large",
        _("At this stake that comes to {text}, and an amount has at most {places} decimals."),
    )
    PENALTY_TOO_LARGE = "too_large", _("A penalty is at most {limit} stakes.")
    NOBODY_SEATED = (
        "unknown_player",
        _("Nobody is seated yet."),
        _("Nobody is seated yet. Add a line like “Seats An, Chi”."),
    )
    NOT_SEATED = "unknown_player", _("“{text}” is not at this table, which seats {players}.")
    AMBIGUOUS_NAME = "unknown_player", _("“{text}” could be any of {players}. Add the accents.")

    # Rule sets
    UNKNOWN_PRESET = "bad_rules", _("There are no rules called “{text}”. The presets: {choices}.")
    UNKNOWN_OPTION = "bad_rules", _("There is no option called “{text}”. The options: {choices}.")
    UNKNOWN_VALUE = "bad_rules", _("{option} cannot be “{text}”. It is one of: {choices}.")
    BAD_AMOUNT = (
        "bad_rules",
        _("{option} cannot be “{text}”. It is a whole number from 0 to {limit}."),
    )
    BAD_PLACE_POINTS = (
        "bad_rules",
        _(
            "“{text}” is not points for each place. Write 2 to 8 whole numbers from -{limit} to"
            " {limit}, first place first, like 5 3 1 0."
        ),
    )
    BAD_EXTRA = (
        "bad_rules",
        _(
            "“{text}” is not an extra. Write its name, a price from 1 to {limit} and who pays,"
            " like “Out on 3♠: 2 from each”, “…: 2 to each” or “…: 2 to winner”."
        ),
    )
    BAD_EXTRA_NAME = (
        "bad_rules",
        _("An extra’s name has 1 to {limit} characters, and no comma, semicolon or |."),
    )
    EXTRA_TWICE = "bad_rules", _("There are two extras called “{text}”.")
    TOO_MANY_EXTRAS = "bad_rules", _("A rule set has at most {limit} extras.")
    OPTION_TWICE = "bad_rules", _("{option} is given two different values.")
    PER_CARD_ENDING = (
        "bad_rules",
        _("Paying per card needs a game that ends at the first player out (ending=first_out)."),
    )
    SOUTHERN_ENDING = (
        "bad_rules",
        _("Southern payouts need a game played to the last player (ending=last_player)."),
    )
    SOUTHERN_SEATS = "bad_rules", _("These payouts are for at most four players, not {seated}.")

    # Hands
    CARD_PLAYED = "card_not_held", _("{player} cannot have {cards}: it has already been played.")
    CARD_ELSEWHERE = "card_not_held", _("{player} cannot have {cards}: {other} has it.")
    CARD_REPEATED = "card_not_held", _("{player} cannot have that many copies of {cards}.")
    HAND_FULL = "card_not_held", _("{player} has no card left that could be {cards}.")
    CARDS_NOT_HELD = "card_not_held", _("{player} cannot have those cards.")
    NO_SUITS_FIT = (
        "card_not_held",
        _("{player} cannot have {cards}: no choice of suits fits both that and {other}’s {top}."),
        _(
            "{player} cannot have {cards}: no choice of suits fits both that and {other}’s {top}"
            " on line {since}."
        ),
    )
    PRICE_UNSEEN = (
        "price_unseen",
        _("The amount to pay depends on {other}’s {top}. Say exactly which cards those were."),
        _(
            "The amount to pay depends on {other}’s {top} on line {since}."
            " Say exactly which cards those were."
        ),
    )
    HAND_TOO_LATE = "bad_hand", _("{player}’s hand must be given before any swap or play.")
    HAND_TWICE = "bad_hand", _("{player}’s hand has already been given.")
    HAND_SIZE = "bad_hand", _("{player} was dealt {due_count}, but this hand has {count}.")
    LEFT_TOO_SOON = "bad_hand", _("{player} can only show the cards left once the game is over.")
    LEFT_TOO_MANY = "bad_hand", _("{player} was left with {count}, and cannot show more.")

    # Plays
    NO_COMBINATION = (
        "not_a_combination",
        _("{player} played {cards}, which is not a single, pair, triple, quad, run or pair run."),
    )
    TWO_IN_RUN = (
        "not_a_combination",
        _("{player} played {cards}, but under these rules such a run cannot end in a 2."),
    )
    NO_PAIR_RUNS = (
        "not_a_combination",
        _("{player} played {cards}, but these rules have no pair runs."),
    )
    MIXED_SUITS = (
        "not_a_combination",
        _("{player} played {cards}, but under these rules a run is all of one suit."),
    )
    MIXED_COLOURS = (
        "not_a_combination",
        _("{player} played {cards}, but under these rules a pair is of one colour."),
    )
    WRONG_SUIT = "does_not_beat", _("{player}’s {cards} does not follow suit on {other}’s {top}.")
    WRONG_COLOUR = "does_not_beat", _("{player}’s {cards} is not the colour of {other}’s {top}.")
    OUT_ON_TWOS = (
        "out_on_twos",
        _("{player} cannot go out with {cards}: under these rules the last play holds no 2."),
    )
    WRONG_SHAPE = (
        "does_not_beat",
        _(
            "{player} played {cards}, but {other}’s {top} is {shape}: only the same or a bomb "
            "beats it."
        ),
    )
    TOO_LOW = "does_not_beat", _("{player}’s {cards} is not higher than {other}’s {top}.")
    NO_BOMB = "does_not_beat", _("{player}’s {cards} is not a bomb on {other}’s {top}.")
    NOTHING_TO_BOMB = "does_not_beat", _("{player} leads, so there is nothing to bomb.")
    LOCKED_OUT = (
        "locked_out",
        _("{player} has passed and is out of this trick."),
        _("{player} passed on line {since} and is out of this trick."),
    )
    NOT_THEIR_TURN = "out_of_turn", _("It is {other}’s turn, not {player}’s.")
    NOT_THEIR_LEAD = "out_of_turn", _("It is {other}’s lead, not {player}’s.")
    OWN_PLAY = "out_of_turn", _("{player} made the top play and cannot answer it.")
    ALREADY_OUT = "out_of_turn", _("{player} is out of this game.")
    OUT_TOO_SOON = "out_of_turn", _("{player} cannot go out before the first play.")
    MUST_LEAD = "must_lead", _("{player} has the lead and cannot pass.")
    NO_STACKING = "bad_stack", _("{player} cannot stack: these rules have no stacking.")
    STACK_TOO_SOON = (
        "bad_stack",
        _("{player} can only stack on their own play, once everyone else has passed."),
    )
    STACK_TOO_LOW = (
        "bad_stack",
        _("{player} cannot stack {cards} on {top}: a stack is higher, and of the same shape."),
    )
    OPENS_WITHOUT_LOWEST = (
        "wrong_opening",
        _("{player} opened with {cards}, but the opening must hold the lowest card, {lowest}."),
    )
    OPENER_LACKS_LOWEST = (
        "wrong_opening",
        _("{player} cannot open: the player with the lowest card, {lowest}, does."),
    )
    OPENER_LACKS_LAST_CARD = (
        "wrong_opening",
        _("{player} cannot open: the opener is the player who took the last card."),
    )
    WRONG_OPENING = "wrong_opening", _("{player} cannot open that way: the lowest card opens.")

    # Swaps and claims
    SWAP_DUE = "swap_due", _("Play cannot start yet: {player} still owes {other} {count}.")
    GIFT_NOT_OWED = "bad_swap", _("{player} owes {other} no cards.")
    GIFT_SIZE = "bad_swap", _("{player} owes {other} {due_count}, not {count}.")
    RETURN_TOO_SOON = "bad_swap", _("{player} gives back only after {other} has paid the tribute.")
    TRIBUTE_HELD_BACK = (
        "bad_swap",
        _("{player} must give their highest cards, but gave {cards} and kept {kept}."),
    )
    NOT_HIGHEST = "bad_swap", _("{player} must give their highest cards.")
    NO_TRADING = "bad_swap", _("{player} cannot trade: these rules have no trading.")
    OLD_RESULT_TOO_LATE = (
        "bad_swap",
        _("“As played after” must come before any swap or play."),
    )
    SWAP_TOO_LATE = "bad_swap", _("{player} cannot swap cards once play has begun.")
    TRADE_UNEVEN = "bad_swap", _("{player} and {other} must trade the same number of cards.")
    SWAP_WITH_SELF = "bad_swap", _("{player} needs another player to swap with.")
    NO_INSTANT_WINS = "bad_claim", _("{player} cannot claim: these rules have no instant wins.")
    CLAIM_TOO_LATE = "bad_claim", _("{player} can only claim a win before any swap or play.")
    NOT_A_WIN = "bad_claim", _("{player}’s {cards} is not an instant win under these rules.")

    # The end
    RESULT_REPEATS = "bad_result", _("The result names {player} twice.")
    RESULT_OMITS = "bad_result", _("The result leaves out {players}.")
    RESULT_DISAGREES = "bad_result", _("By the plays, {player} took place {place}.")
    RESULT_STRANDED = (
        "bad_result",
        _("{player} was left with only 2s, and so cannot have finished that high."),
    )
    RESULT_NEEDS_COUNT = (
        "bad_result",
        _("The result must say how many cards {player} had left."),
        _("The result must say how many cards {player} had left, like “{player} (3)”."),
    )
    RESULT_NO_COUNTS = (
        "bad_result",
        _("These rules play on to the last player, so a result takes no numbers of cards."),
    )
    RESULT_WINNER_COUNT = "bad_result", _("{player} won, and so had no cards left.")
    RESULT_COUNT = "bad_result", _("{player} can have had from 1 to {count} left, not {given}.")
    RESULT_COUNT_DISAGREES = "bad_result", _("By the plays, {player} had {count} left.")
    RESULT_ORDER = "bad_result", _("{player} had fewer cards left than {other}, so comes first.")
    NO_CHOPS = "bad_result", _("Under these rules, chops are not paid.")
    NO_LEFTOVERS = "bad_result", _("Under these rules, leftovers are not paid.")
    NO_FREEZING = "bad_result", _("Under these rules, nobody is frozen.")
    PAIR_RUNS_UNPRICED = "bad_result", _("These rules have no pair runs to pay for.")
    EXTRAS_NEED_RESULT = (
        "bad_result",
        _("Leftovers and frozen players are noted once the places have been entered."),
        _("Leftovers and frozen players are noted only after a Result line."),
    )
    ALREADY_COUNTED = (
        "bad_result",
        _("Every play of this game is recorded, so its chops and leftovers are already counted."),
    )
    NOTHING_PLAYED = "bad_result", _("This game was won at once, so nothing else is paid for.")
    IN_THE_SCORES = (
        "bad_result",
        _("This game was entered as scores, which already hold its chops and leftovers."),
    )
    PACK_TOO_SMALL = (
        "bad_result",
        _("The pack has too few cards for {valuables}, with all else that this game has had."),
    )
    SCORES_UNEVEN = "bad_result", _("The scores must add up to 0, but add up to {text}.")
    PAYS_SELF = "bad_result", _("{player} needs another player to pay.")
    NO_WINNER_YET = "bad_result", _("“{text}” is paid to the winner, so enter the result first.")
    WINNER_PAYS_WINNER = "bad_result", _("“{text}” is paid to the winner, and {player} won.")
    CHOPS_SELF = "bad_result", _("{player} cannot chop their own play.")
    NOT_LEFT_WITH_CARDS = "bad_result", _("{player} went out, and so has no leftovers.")
    LEFTOVERS_IMPOSSIBLE = "bad_result", _("{player} cannot have been left with {valuables}.")
    CHOP_IMPOSSIBLE = "bad_result", _("One trick cannot have held {valuables}.")
    NOT_FROZEN = "bad_result", _("{player} played cards, and so was not frozen.")
    FROZEN_CHOP = "bad_result", _("{player} was frozen, and so took no part in a chop.")
    FROZEN_NOT_LAST = "bad_result", _("Frozen players come last in the result.")
    FROZEN_TWICE = "bad_result", _("The frozen players of this game are already known.")
    GAME_OVER = "game_over", *_GAME_OVER
    HAND_AFTER_END = "bad_hand", *_GAME_OVER
    SWAP_AFTER_END = "bad_swap", *_GAME_OVER
    CLAIM_AFTER_END = "bad_claim", *_GAME_OVER
    GAME_UNFINISHED = (
        "game_unfinished",
        _("The game in progress is not over. Finish it, or enter its result."),
        _("The game in progress is not over. Finish it, or give its Result."),
    )
    DEALT_TWICE = "game_unfinished", _("{player} has already dealt this game, which is not over.")


_DISCREET: Final[dict[Phrase, Fault]] = {
    Fault.CARD_ELSEWHERE: Fault.CARDS_NOT_HELD,
    Fault.HAND_FULL: Fault.CARDS_NOT_HELD,
    Fault.OPENS_WITHOUT_LOWEST: Fault.WRONG_OPENING,
    Fault.OPENER_LACKS_LOWEST: Fault.WRONG_OPENING,
    Fault.TRIBUTE_HELD_BACK: Fault.NOT_HIGHEST,
}


class Refusal(Exception):
    """A line that cannot be accepted. Whatever refused it is unchanged."""

    def __init__(self, fault: Fault, /, **facts: Any) -> None:
        super().__init__(fault)
        self.fault = fault
        self.facts = facts
        self.line: int | None = None

    def __str__(self) -> str:
        return Wording(cite_lines=True).say(self.remark)

    @property
    def code(self) -> str:
        return self.fault.code

    @property
    def remark(self) -> Remark:
        return Remark(self.fault, self.facts, self.line)

    @property
    def discreet(self) -> Remark:
        """The same refusal, without what it would tell of hidden cards."""
        if self.fault not in _DISCREET:
            return self.remark
        return Remark(_DISCREET[self.fault], {"player": self.facts["player"]}, self.line)

    def at(self, line: int) -> "Refusal":
        self.line = line
        return self
