"""A fraction of a small stake can be finer than a column holds, and nothing is ever rounded."""

from engine.events import Event, Pays, Scores
from engine.messages.refusals import Fault, Refusal
from engine.messages.wording import plain
from engine.notation.limits import STAKE_PLACES
from engine.scoring.table import Table


def check_decimals(event: Event | None, table: Table) -> None:
    if isinstance(event, Scores | Pays):
        stake = (table.game or table).setup.stake
        for stakes in event.amounts if isinstance(event, Scores) else [event.stakes]:
            if (amount := abs(stakes) * stake).scaleb(STAKE_PLACES) % 1:
                raise Refusal(Fault.AMOUNT_TOO_FINE, text=plain(amount), places=STAKE_PLACES)
