import pytest
from django.utils import translation

from replays.reading.places import place_names


@pytest.mark.parametrize(
    ("places", "called"),
    [
        ([1, 2, 3, 4], "Nhất Nhì Ba Bét"),
        ([1, 2, 3], "Nhất Nhì Bét"),
        ([1, 2], "Nhất Bét"),
        ([1, 2, 3, 3], "Nhất Nhì Bét Bét"),
        ([1, 1], "Nhất Nhất"),
        (range(1, 9), "Nhất Nhì Ba Tư Năm Sáu Bảy Bét"),
    ],
)
def test_the_worst_place_is_bet_however_many_play(places, called):
    with translation.override("vi"):
        assert " ".join(place_names(dict(enumerate(places))).values()) == called
