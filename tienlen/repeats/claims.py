"""Claiming a submission in the same transaction as its first write.

So a refusal or a crash that rolls the write back frees the form too, a form that only reads costs
no write, and the database's unique key decides between two requests in any processes.
"""

import re
from collections.abc import Callable
from typing import Any

from django.db import IntegrityError, connection, transaction

from tienlen.repeats.submissions import Submission

# Counting a wrong password changes nothing in the club. Signing out does.
_WRITE = re.compile(
    r'\s*(INSERT [A-Z ]*INTO|UPDATE|DELETE FROM) "?(replays_|tournaments_(?!attempt))'
    r'|DELETE FROM "django_session"'
)


class Repeated(BaseException):
    """Another request has the claim. No `Exception`, which Django would turn into a 500."""


class Claim:
    """For `connection.execute_wrapper`."""

    def __init__(self, submission: Submission) -> None:
        self._submission = submission
        self._committed = False

    @property
    def is_held(self) -> bool:
        # Django drops a callback when its transaction or savepoint is rolled back.
        waiting = (callback for _savepoints, callback, *_ in connection.run_on_commit)
        return self._committed or self._commit in waiting

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if _WRITE.match(sql) and not self.is_held:
            try:
                self._submission.claim()
            except IntegrityError:
                raise Repeated from None
            transaction.on_commit(self._commit)
        return execute(sql, *arguments)

    def _commit(self) -> None:
        self._committed = True
