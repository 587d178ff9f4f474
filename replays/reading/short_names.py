"""Names for narrow buttons. A Vietnamese name is told apart by its end, which an ellipsis cuts."""

from collections.abc import Sequence


def short_names(names: Sequence[str], room: int) -> list[str]:
    """The last words of each name that fit, unless two players would then look alike."""
    tails = [_tail(name, room) for name in names]
    return [
        tail if tails.count(tail) == 1 else name for name, tail in zip(names, tails, strict=True)
    ]


def _tail(name: str, room: int) -> str:
    while len(name) > room and " " in name:
        name = name.partition(" ")[2]
    return name
