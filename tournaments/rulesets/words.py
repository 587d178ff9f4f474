"""What the editor says beside an option."""

from django.utils.translation import gettext_lazy as _

from engine.rules.valuables import AMOUNT_FOR

NOTES = {
    "payout": _(
        "Southern payouts need a game played until one player is left. Per card and đếm lá need"
        " one that ends at the first player out."
    ),
    **dict.fromkeys(
        ("chops", "leftovers", *AMOUNT_FOR.values()), _("Under southern and đếm lá payouts.")
    ),
    **dict.fromkeys(("first_place", "second_place", "frozen"), _("Under southern payouts.")),
    "place_points": _(
        "Under points, from the first place down, like 5 3 1 0. If left empty: a point for each"
        " player placed below."
    ),
    "frozen_factor": _("Under đếm lá payouts."),
    "instant_win_pays": _(
        "If left empty: 1 where the loser pays, 4 under southern payouts, or else 1 a card."
    ),
}
"""When an option applies, for the editor, which shows them all."""
