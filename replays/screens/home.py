"""What a screen has to be told of the place where it is shown: the site, or the phone app."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from engine.rules.rule_set import Rules
from replays.reading.rule_names import in_one_line


def _as_it_is(moment: datetime) -> datetime:
    return moment


class Home(NamedTuple):
    address: str
    """The session's, with a slash at its end. Both homes have the same addresses below it."""
    title: str
    name_rules: Callable[[Rules], str] = in_one_line
    name_author: Callable[[str], str] = str
    local_time: Callable[[datetime], datetime] = _as_it_is

    def viewer(self, number: int) -> str:
        return f"{self.address}games/{number}/"

    def correct(self, number: int) -> str:
        return f"{self.viewer(number)}correct/"

    def audit(self, number: int | None = None) -> str:
        return f"{self.viewer(number) if number else self.address}audit/"

    def recorder(self) -> str:
        return f"{self.address}record/"

    def seats(self) -> str:
        return f"{self.address}seats/"

    def change_table(self) -> str:
        return f"{self.address}table/"
