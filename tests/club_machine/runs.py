"""One run of the club. Its script, a list of steps and their dice, is enough to repeat it."""

import time
from random import Random

from django.core.cache import caches
from django.core.management import call_command

from tests.club_machine import checks, public_checks
from tests.club_machine.club import Club
from tests.club_machine.steps import STEPS, sign_ups


class Run:
    def __init__(self):
        # Ids start again from 1, since a draw may depend on them.
        call_command("flush", interactive=False, inhibit_post_migrate=True)
        for cache in caches.all():
            cache.clear()
        self.club, self.script = Club(), []

    def possible(self):
        """The steps that can be taken now, each as many times as its weight."""
        if not self.club.cups:
            return ["new_tournament"]
        cup = self.club.cup
        return [name for name, step in STEPS.items() if step.when(cup) for _ in range(step.weight)]

    def take(self, name, dice):
        self.script.append((name, dice))
        STEPS[name].take(self.club, Random(dice))
        sign_ups.move_up(self.club)
        for table in self.club.cup.tables:
            table.seat_players(self.club.now)

    def play(self, script, *, check_each=True):
        for name, dice in script:
            if name in self.possible():
                self.take(name, dice)
                if check_each:
                    checks.check(self.club)
        checks.check(self.club)
        self.end()

    def end(self):
        public_checks.check(self.club)
        checks.whole_club(self.club)

    def report(self):
        calls = "\n".join(f"  {call}" for call in self.club.site.calls)
        return f"What was done:\n{calls}\nTo repeat it: Run().play({self.script})"


def shortened(run, failure, seconds):
    """A run that fails in the same place in fewer steps, or the same one.

    Hypothesis would check after every step of every attempt, and take many minutes.
    """
    give_up, size = time.monotonic() + seconds, len(run.script)
    while size := size // 2:
        for start in reversed(range(1, len(run.script), size)):
            if time.monotonic() > give_up:
                return run
            attempt = Run()
            try:
                attempt.play(run.script[:start] + run.script[start + size :], check_each=False)
            except Exception as other:
                if _place(other) == _place(failure):
                    run = attempt
    return run


def _place(failure):
    trace = failure.__traceback__
    while trace.tb_next:
        trace = trace.tb_next
    return trace.tb_frame.f_code, trace.tb_lineno, str(failure)[:16]
