"""The reviewed game that the example club opens on.

The model played it, but for one lead. Dũng holds 5 6 7 and three 10s, and no higher triple is left,
so the 10s win for certain. Dũng leads the straight, and comes last.
"""

import re

from replays.recording.writing import close_log
from tournaments.analysis.jobs import review_at_once
from tournaments.demo.games import AUTHOR
from tournaments.sessions.recording import record_line
from tournaments.sessions.setup import start_session

_QUICK_REVIEW = 5_000
_GAME = """\
An: holds 3D 4C 4H 6C 7C 8S 9C TD QS QD KD AD 2C
Bình: holds 3S 5C 6D 8C 8D 9S QH KC KH AS AH 2S 2D
Chi: holds 3C 3H 5S 5D 6S 8H 9D JS JD QC KS AC 2H
Dũng: holds 4S 4D 5H 6H 7S 7D 7H 9H TS TC TH JC JH
Bình: 3S; Chi: 6S; Dũng: 9H; An: QS; Bình: QH; Chi: pass; Dũng: pass; An: 2C; Bình: 2D; An: pass
Bình: 5C; Chi: 8H; Dũng: pass; An: pass; Bình: KC; Chi: pass
Bình: 6D; Chi: 9D; Dũng: pass; An: TD; Bình: KH; Chi: pass; An: pass
Bình: 8C 8D; Chi: JS JD; Dũng: pass; An: pass; Bình: AS AH; Chi: pass
Bình: 9S; Chi: 2H; Dũng: pass; An: pass; Bình: pass
Chi: 3C 3H; Dũng: 4S 4D; An: 4C 4H; Bình: pass; Chi: 5S 5D; Dũng: 7S 7D; An: pass; Chi: pass
Dũng: JC JH; An: pass; Bình: pass; Chi: pass
Dũng: 5H 6H 7H; An: QD KD AD; Bình: pass; Chi: pass; Dũng: pass
An: 6C 7C 8S 9C; Bình: pass; Chi: pass; Dũng: pass
An: 3D; Bình: 2S; Chi: pass; Dũng: pass
Chi: QC KS AC"""


def game_with_a_mistake() -> None:
    session = start_session(
        name="Simulated game with a costly play",
        players=["An", "Bình", "Chi", "Dũng"],
        rules="southern",
        stake="1",
        author=AUTHOR,
        shared=True,
    )
    for line in re.split("; |\n", _GAME):
        record_line(session=session, text=line, author=AUTHOR)
    review_at_once(session.log.last_game(), budget=_QUICK_REVIEW)
    close_log(log=session.log, author=AUTHOR)
