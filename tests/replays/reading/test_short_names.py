import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.spelling import folded
from replays.reading.short_names import short_names


@pytest.mark.parametrize(
    ("name", "room", "short"),
    [
        ("Nguyễn Văn An", 13, "Nguyễn Văn An"),
        ("Nguyễn Văn An", 9, "Văn An"),
        ("Trần Văn Bình (Béo)", 10, "Bình (Béo)"),
        ("Trần Văn Bình (Béo)", 9, "Văn Bình"),
        ("Tèo (Béo)", 8, "Tèo"),
        ("Trần Văn Bình (Béo)", 6, "Bình"),
        ("Trần Phương (Tư Béo)", 9, "Phương"),
        ("Trần Văn Bình [Béo]", 6, "Bình"),
        ("Trần Văn Bình (Béo", 6, "Bình"),
        ('Trần "Béo Ú" Bình', 6, "Bình"),
        ("Trần Văn Bình “Béo”", 6, "Bình"),
        ("Trần Văn Bình 'Béo'", 6, "Bình"),
        ("Trần Văn Bình - Béo", 6, "Bình"),
        ("Nguyễn Văn Minh 2", 4, "Minh 2"),
        ("Nguyễn Văn Minh (2)", 3, "Minh"),
        ("Nguyễn Thị Lan B", 4, "Lan B"),
        ("Nguyễn Thị Như Ý", 3, "Ý"),
        ("Thomas Baker Jr.", 9, "Baker Jr."),
        ("Siobhan O'Brien", 9, "O'Brien"),
        ("Christopher", 6, "Christopher"),
        ("(Béo Ú Nu Na)", 6, "(Béo Ú Nu Na)"),
        ("*** 123456", 6, "*** 123456"),
    ],
)
def test_a_name_is_shortened_to_what_its_player_is_called(name, room, short):
    assert short_names([name], room) == [short]


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Nguyễn Văn An", "Trần An"], ["Văn An", "T. An"]),
        (["Nguyễn Văn An", "Trần Văn An"], ["N. An", "T. An"]),
        (["Nguyễn An", "An"], ["N. An", "An"]),
        (["Lê Bình (Béo)", "Lê Bình (Gầy)"], ["Béo", "Gầy"]),
        (["Lê Minh", "Lê Minh (2)"], ["Lê Minh", "Minh 2"]),
        (["Trần Hoàng", "Trịnh Hoàng"], ["Trần Hoàng", "Trịnh Hoàng"]),
    ],
)
def test_players_of_one_given_name_are_told_apart(names, short):
    assert short_names(names, 6) == short


_WORDS = st.sampled_from(["An", "Văn", "Trần", "2", "B", "(Béo)", "(Tư Béo)", "“Ú Nu”", "-"])
_NAMES = st.lists(_WORDS, min_size=1, max_size=4).map(" ".join)


@given(st.lists(_NAMES, max_size=5, unique=True), st.integers(1, 12))
def test_short_names_differ_and_leave_no_bracket_or_quote_open(names, room):
    short = short_names(names, room)
    assert len(set(map(folded, short))) == len(names)
    for name in short:
        assert (name.count("("), name.count("“")) == (name.count(")"), name.count("”"))
