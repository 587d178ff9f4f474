"""The presets, options and findings in plain words."""

from collections.abc import Mapping

from engine.rules.extras import FROM_EACH, TO_EACH, TO_WINNER
from engine.rules.rule_set import AMOUNTS, OPTIONS
from replays.language import Lazy
from replays.language import gettext_lazy as _

PRESET_NAMES = {
    "classic": _("Classic"),
    "southern": _("Southern (miền Nam)"),
    "dem-la": _("Counting cards (đếm lá)"),
    "northern": _("Northern (miền Bắc)"),
    "san-jose": _("San Jose"),
    "pang": _("Pang"),
    "thirteen": _("Thirteen"),
    "viet-cong": _("VC"),
    "lu": _("Lu"),
}
COMMON_PRESETS = frozenset({"classic", "southern", "dem-la", "northern"})
PRESET_SUMMARIES = {
    "classic": _("2s may end a run. The loser pays everyone."),
    "southern": _("Places, chops, leftovers and frozen players all pay."),
    "dem-la": _("Ends at the first player out. Cards left, chops and leftovers all pay."),
    "northern": _("Follow suit or colour. No pair runs."),
    "san-jose": _("Pang, and the losers pay tribute in cards."),
    "pang": _("Stacking, and no 2s in runs."),
    "thirteen": _("Long pair runs are bombs. No 2s in runs."),
    "viet-cong": _("The lowest card always opens. Four 2s win at once."),
    "lu": _("Ends at the first player out, and pays per card left."),
}


_YES_NO: dict[str, Lazy] = {"yes": _("Yes"), "no": _("No")}

OPTION_WORDS: dict[str, tuple[Lazy, Mapping[str, Lazy]]] = {
    "deal": (
        _("The deal"),
        {
            "13": _("13 cards each"),
            "full": _("As many as divide evenly"),
            "17": _("17 for two or three"),
        },
    ),
    "swap": (
        _("Swapping cards"),
        {"none": _("None"), "tribute": _("Losers pay tribute"), "trade": _("Free trading")},
    ),
    "opener": (
        _("Who opens later games"),
        {"winner": _("The last winner"), "lowest": _("The lowest card")},
    ),
    "opening": (
        _("The holder of the lowest card"),
        {
            "lowest": _("Must play it"),
            "lowest_or_pass": _("Plays it or passes"),
            "free": _("Plays anything"),
        },
    ),
    "instant_wins": (
        _("Instant wins"),
        {"none": _("None"), "four_twos": _("Four 2s"), "southern": _("Southern (tới trắng)")},
    ),
    "four_threes": (_("Four 3s win a first game"), _YES_NO),
    "one_colour": (_("13 cards of one colour win"), _YES_NO),
    "suits": (
        _("Suits"),
        {
            "any": _("Only break a tie"),
            "follow": _("Follow suit, or colour for pairs"),
            "follow_triples": _("Follow suit or colour, with triples too"),
        },
    ),
    "twos_in_runs": (_("A run may end in a 2"), _YES_NO),
    "pair_runs": (_("Pair runs (đôi thông)"), _YES_NO),
    "twos_in_pair_runs": (_("A pair run may end in 2s"), _YES_NO),
    "bombs": (_("Bombs"), {name: PRESET_NAMES[name] for name in OPTIONS["bombs"]}),
    "stacking": (_("Stacking on your own play"), _YES_NO),
    "out_of_turn": (
        _("Plays out of turn"),
        {"refuse": _("Are refused"), "tolerate": _("Stand, and are noted")},
    ),
    "out_on_twos": (_("You may go out with a 2"), _YES_NO),
    "ending": (
        _("The game ends"),
        {"last_player": _("When one player is left"), "first_out": _("At the first player out")},
    ),
    "payout": (
        _("Payouts"),
        {
            "loser_pays": _("The loser pays everyone"),
            "per_card": _("Per card left"),
            "southern": _("Southern"),
            "dem-la": _("Đếm lá"),
            "points": _("Points by place, and nobody pays"),
        },
    ),
    "chops": (_("Chops (chặt) are paid"), _YES_NO),
    "leftovers": (_("Leftovers (thối) are paid"), _YES_NO),
    "first_place": (_("The last pays the first"), {}),
    "second_place": (_("The third pays the second"), {}),
    "black_two": (_("A black 2"), {}),
    "red_two": (_("A red 2"), {}),
    "three_pairs": (_("3 pairs"), {}),
    "quad": (_("A quad"), {}),
    "four_pairs": (_("4 pairs"), {}),
    "frozen": (_("A frozen player (cóng) pays"), {}),
    "frozen_factor": (_("A frozen player (cóng) pays for each card"), {}),
    "instant_win_pays": (_("An instant win costs each player"), {}),
}
LIST_WORDS = {"place_points": _("Points for each place"), "extras": _("The club’s own extras")}
WAY_WORDS = {
    FROM_EACH: _("Each other player pays them"),
    TO_EACH: _("They pay each other player"),
    TO_WINNER: _("They pay the winner"),
}
"""Who pays an extra, said of the player whom it happens to."""
SECTIONS = (
    (_("Dealing and opening"), ("deal", "swap", "opener", "opening")),
    (_("Winning at once"), ("instant_wins", "four_threes", "one_colour")),
    (_("Combinations"), ("suits", "twos_in_runs", "pair_runs", "twos_in_pair_runs", "bombs")),
    (_("Playing"), ("stacking", "out_of_turn", "out_on_twos", "ending")),
    (_("Paying"), ("payout", "chops", "leftovers")),
    (_("Amounts, in stakes"), AMOUNTS),
)
FINDING_NAMES = {
    "wrong_dealer": _("Wrong dealer"),
    "wrong_opening": _("Wrong opening"),
    "short_tribute": _("Short tribute"),
    "out_of_turn": _("Out of turn"),
    "ruling": _("Ruling"),
    "wrong_leader": _("Wrong leader"),
    "wrong_swap": _("Wrong swap"),
    "wrong_chop": _("Doubtful chop"),
    "old_result": _("Played before a correction"),
}
