from typing import Any, Self

from django.db import models
from django.utils.translation import get_language

from engine.notation.limits import MAX_NAME
from engine.spelling import bare
from replays.near_names import MAX_NICKNAME
from tournaments.models.labels import Label, vietnamese_key

ANONYMOUS = "*** "
"""With their number, an anonymised player's name."""


def _order_field() -> str:
    return "vietnamese_order" if get_language() == "vi" else "search"


class NameOrder(models.F):
    """Sorts as the reader's language does. It is given the path to a player, such as `player__`."""

    name: str

    def resolve_expression(self, *args: Any, **kwargs: Any) -> Any:
        return models.F(self.name + _order_field()).resolve_expression(*args, **kwargs)


class Player(models.Model):
    name = models.CharField(max_length=MAX_NAME)
    note = models.CharField(max_length=MAX_NICKNAME, blank=True)
    """Tells two people of one name apart."""
    spelling = models.CharField(max_length=4 * MAX_NAME, unique=True)
    """The label without regard to case, so that a written name means one player."""
    search = models.CharField(max_length=4 * MAX_NAME, db_index=True)
    """The label without accents."""
    vietnamese_order = models.TextField(default="")
    secret = models.CharField(max_length=40, unique=True, null=True, blank=True)
    """Opens the player's private page. It is kept as it is, to be shown again."""
    revision = models.PositiveIntegerField(default=0)
    """Changes when their own page has news that is of no table or round."""

    class Meta:
        ordering = [NameOrder(""), "pk"]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        return str(Label(self.name, self.note))

    @property
    def is_anonymised(self) -> bool:
        return self.name.startswith(ANONYMOUS)

    @property
    def order(self) -> tuple[str, int]:
        """Sorts players as the database does."""
        return getattr(self, _order_field()), self.pk

    def called(self, label: Label) -> Self:
        """Sets the fields that go together, without saving."""
        self.name, self.note = label
        self.spelling, self.search = label.spelling, bare(str(label))
        self.vietnamese_order = vietnamese_key(*label)
        return self
