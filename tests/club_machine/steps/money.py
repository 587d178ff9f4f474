"""Club nights for stakes, payments, and two records of one player."""

from fractions import Fraction

from tests.club_machine.model import money
from tests.club_machine.model.games import PER_CARD, Game, result_line, some_result
from tests.club_machine.model.money import Night, Payment
from tests.club_machine.site import OFFICIALS, ORGANISER
from tests.club_machine.steps.catalogue import step

_STAKE = "1.5"


@step(3)
def play_club_night(club, dice):
    if not club.nights or dice.random() < 0.3:
        _start_night(club, dice)
    night = dice.choice(club.nights)
    path, role = f"sessions/{night.session}/", dice.choice(OFFICIALS)
    if night.games and not night.gone and dice.random() < 0.2:
        club.site.call(role, f"{path}undo/", {"seq": club.site.get(path)["seq"]})
        night.games.pop()
        return
    for _ in range(dice.randint(1, 3)):
        if night.games and len(night.seats) - night.gone > 2 and dice.random() < 0.3:
            _go_home(club, night)
        seats, body = (
            list(range(len(night.seats) - night.gone)),
            {"seq": club.site.get(path)["seq"]},
        )
        left = some_result(dice, seats, PER_CARD)
        line = result_line(left, PER_CARD, lambda seat: club.names[night.seats[seat]])
        club.site.call(role, f"{path}taps/", body | {"key": club.site.key(), "line": line})
        night.games.append(Game(seats, PER_CARD, Fraction(_STAKE), left))


def _go_home(club, night):
    """So that a season's minimum of games parts a night's players."""
    night.gone += 1
    staying = [club.names[player] for player in night.seats[: -night.gone]]
    body = {"rules": PER_CARD, "stake": _STAKE, "players": staying}
    club.site.call(ORGANISER, f"sessions/{night.session}/table/", body, method="PUT")


def _start_night(club, dice):
    currency = dice.choice(list(money.UNITS))
    club.site.call(ORGANISER, "club/", {"currency": currency}, method="PATCH")
    seats = [*dice.sample(list(club.names), dice.randint(1, 3)), club.new_player()]
    body = {"rules": PER_CARD, "stake": _STAKE, "players": [club.names[each] for each in seats]}
    club.nights.append(Night(club.site.call(ORGANISER, "sessions/", body)["id"], currency, seats))


@step(3)
def pay(club, dice):
    """One of the transfers that Settle up proposes, or a part of it. It may be sent twice."""
    currency = club.cup.settings["currency"] if dice.random() < 0.7 else ""
    owed = money.balances(currency, club.cups, club.nights, club.payments)
    transfers = [
        (*(each[side] and each[side]["id"] for side in ("payer", "payee")), each["amount"])
        for each in club.site.get(f"ledger/settlement/?currency={currency}")
    ]
    for payer, payee, amount in transfers:
        owed[payer] += Fraction(amount)
        owed[payee] -= Fraction(amount)
    assert not any(owed.values()), "Settling up would leave a balance"
    if transfers:
        payer, payee, amount = dice.choice(transfers)
        amount = dice.choice([amount, min("1", amount, key=Fraction)])
        body = {"payer": payer, "payee": payee, "amount": amount, "currency": currency}
        body["key"] = club.site.key()
        for _ in range(dice.randint(1, 2)):
            paid = club.site.call(ORGANISER, "payments/", body)
        club.payments.append(Payment(paid["id"], currency, payer, payee, Fraction(amount)))
        club.reached["payment"] += 1


@step(1)
def withdraw_payment(club, dice):
    if standing := [payment for payment in club.payments if not payment.withdrawn]:
        payment = dice.choice(standing)
        club.site.call(ORGANISER, f"payments/{payment.id}/withdraw/")
        payment.withdrawn = True


@step(2)
def merge(club, dice):
    gatherings = [night.seats for night in club.nights]
    gatherings += [[entrant.player for entrant in cup.entrants.values()] for cup in club.cups]
    one = dice.choice(list(club.names))
    met = {player for players in gatherings if one in players for player in players} | {one}
    strangers = sorted(club.names.keys() - met)
    other = dice.choice(strangers if strangers and dice.random() < 0.8 else list(club.names))
    keep, duplicate = dice.sample([one, other], 2)
    if other in met and not any({one, other} <= set(night.seats) for night in club.nights):
        return  # The model has no merge of two entries. The merging tests cover that.
    sign_ups = [each for cup in club.cups for each in cup.sign_ups]
    if {one, other} <= {each.player or each.namesake for each in sign_ups}:
        return  # Nor of two sign-ups.
    paid_each_other = any({each.payer, each.payee} == {one, other} for each in club.payments)
    expected = {"refused": other in met, "unsure": paid_each_other}
    if not club.site.call(
        ORGANISER, f"players/{keep}/merge/", {"duplicate": duplicate}, **expected
    ):
        return

    def merged(player):
        return keep if player == duplicate else player

    del club.names[duplicate]
    for entrant in (entrant for cup in club.cups for entrant in cup.entrants.values()):
        entrant.player = merged(entrant.player)
    for each in sign_ups:
        each.player, each.namesake = merged(each.player), merged(each.namesake)
    for night in club.nights:
        night.seats = list(map(merged, night.seats))
    for payment in club.payments:
        payment.payer, payment.payee = merged(payment.payer), merged(payment.payee)
    club.payments = [each for each in club.payments if each.payer != each.payee]
    club.reached["merge"] += 1
