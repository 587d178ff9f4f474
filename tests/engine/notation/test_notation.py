import pytest

from engine import Scoresheet
from engine.messages.wording import plain
from engine.notation.actions import is_move
from engine.notation.limits import MAX_FILE_BYTES, MAX_LINE
from engine.notation.lines import read_line
from engine.notation.writer import write, write_line
from tests.engine.helpers import allows, outcome, played, read, refusal, refused_file, then


@pytest.mark.parametrize(
    ("written", "tidy"),
    [
        ('[ rules  "San Jose" ]', '[Rules "san-jose"]'),
        (r'[Event "The \"big\" night \\ #1"]', r'[Event "The \"big\" night \\ #1"]'),
        ('[Event "The “big” night"]', '[Event "The “big” night"]'),
        ("GAME: 07", "Game 7"),
        ("seats: A;B ; C,", "Seats A, B, C"),
        ("result:A,B(3)", "Result A, B (3)"),
        ("A:3s4d5h#nice", "A: 3S 4D 5H  # nice"),
        ("A: 10♥️, 9♤ - J♢–Q♧", "A: 9S TH JD QC"),
        ("A: 3 bích 3 TÉP 3 rô 3 cơ 4 chuồn", "A: 3S 3C 3D 3H 4C"),
        ("A: GIVES ???? TO B", "A: gives ?? ?? to B"),
        ("A: Bombs 8s8c8d8h STANDS “late”", 'A: bombs 8S 8C 8D 8H stands "late"'),
        ('# say "when', '# say "when'),
        *[(f"A: {word}", "A: pass") for word in ("passes", "P", "-", "Bỏ", "bỏ  lượt")],
    ],
)
def test_a_line_has_one_tidy_form_that_reads_back(written, tidy):
    assert write_line(read_line(written)) == tidy
    assert read_line(tidy) == read_line(written)


@pytest.mark.parametrize(
    "line",
    [
        "what a game",
        "A 3S",
        "A:",
        "A: 3",
        "A: 11S",
        "A: holds ??",
        "A: gives 9? to B",
        "A: left ??",
        "A: 9??",
        "A: deals 3S",
        "A: stacks",
        ": 3S",
        '"A: 3S',
        "[Event night]",
        '[Passes "sometimes"]',
        "Seats A",
        "Seats A, , B",
        "Seats A, a",
        "Result",
        "A: 3S\nB: 4S",
        "A: 3S # \x1b[2J",
        "A: 3S # \ud800",
    ],
)
def test_a_line_that_cannot_be_read_is_a_syntax_error(line):
    assert refusal(played(), line).code == "syntax"


@pytest.mark.parametrize(
    "name",
    ['"Lê, An"', '"A: #1"', '"An (B)"', r'"An \"Ace\""', '"Game"', '"Void"', "pass", "Go to Bed"],
)
def test_an_awkward_name_survives_every_kind_of_line(name):
    text = (
        f'[Rules "southern, swap=trade"]\nSeats {name}, B\n{name}: deals\n'
        f"B: trades 3S for 4S with {name}\n{name}: 3S\nResult {name}, B\n"
        f"B: chops {name} for red 2\n"
    )
    assert str(Scoresheet(text)) == text


@pytest.mark.parametrize("written", ["DŨNG", "Du\u0303ng", "dung", '"Dũng"'])
def test_a_name_matches_in_any_case_or_form_or_without_its_accents(written):
    game = played(f"Result {written}, duc", seats="Đức, Du\u0303ng")
    assert outcome(game).places == {"Dũng": 1, "Đức": 2}


def test_a_name_that_fits_two_players_is_refused_with_both():
    refused = refusal(played(seats="Dũng, Dụng"), "Dung: 3S")
    assert (refused.code, refused.facts["players"]) == ("unknown_player", ("Dũng", "Dụng"))


def test_an_exact_name_wins_over_one_without_accents():
    assert allows(played("Dung: 3S", seats="Dung, Dũng"), "Dũng: 4S")


def test_only_seated_players_can_be_named():
    assert refusal(played("Seats A, B", after="A, B, C"), "C: deals").code == "unknown_player"
    assert refused_file("Game\nA: 3S").code == "unknown_player"


def test_a_refused_seats_line_enrols_nobody():
    game = played("A: 3S")
    refusal(game, "Seats A, EM")
    assert then(game, "Result A, B, C", "Seats A, Em").table.next.seats == ("A", "Em")


def test_a_newcomer_who_differs_only_by_accents_and_a_misspelt_tag_get_warnings():
    game = played("Seats An, Binh", '[Stakes "5"]', seats="An, Bình")
    assert [(warning.code, warning.line) for warning in game.warnings] == [("name", 1), ("tag", 2)]


@pytest.mark.parametrize(
    ("written", "stake"),
    [
        ("0,25", "0.25"),
        (".5", "0.5"),
        ("0.125", "0.125"),
        ("1.1250", "1.125"),
        ("5 000", "5000"),
        ("1.000.000", "1000000"),
        ("1,000.50", "1000.5"),
    ],
)
def test_a_stake_is_read_with_a_point_or_a_comma_and_reads_back(written, stake):
    assert plain(played(stake=written).table.setup.stake) == stake
    line = read_line(f'[Stake "{written}"]')
    assert read_line(write_line(line)) == line


@pytest.mark.parametrize("written", ["", "0", "-1", "1e3", "NaN", "5k", "1,2,3", "5.000", "5,000"])
def test_a_stake_that_is_no_amount_or_could_be_two_is_refused(written):
    assert refusal(played(), f'[Stake "{written}"]').code == "syntax"


def test_an_ambiguous_stake_is_refused_with_both_readings():
    assert "could mean 5000 or 5." in str(refusal(played(), '[Stake "5.000"]'))


@pytest.mark.parametrize(
    ("most", "too_much"),
    [
        ("#" + "x" * (MAX_LINE - 1), "#" + "x" * MAX_LINE),
        ("Seats A, " + "x" * 80, "Seats A, " + "x" * 81),
        ("Seats 1,2,3,4,5,6,7,8", "Seats 1,2,3,4,5,6,7,8,9"),
        ('[Stake "1000000000"]', '[Stake "1000000001"]'),
        ('[Stake "0.0001"]', '[Stake "0.00001"]'),
    ],
    ids=["line", "name", "seats", "stake", "decimals"],
)
def test_each_limit_can_be_reached_but_not_passed(most, too_much):
    assert allows(played(), most)
    assert refusal(played(), too_much).code == "too_large"


@pytest.mark.parametrize("blank", [b"\n", "\n"])
def test_a_file_has_a_limit(blank):
    assert refused_file(blank * (MAX_FILE_BYTES + 1)).code == "too_large"


@pytest.mark.parametrize(
    "line",
    ["A:3s#".ljust(MAX_LINE, "x"), '[Note "' + r"\x" * 1900 + '"]'],
    ids=["spacing", "escapes"],
)
def test_a_line_whose_tidy_form_would_not_read_back_is_refused(line):
    assert refusal(played(), line).code == "too_large"


def test_a_full_line_is_written_without_the_spacing_that_would_overfill_it():
    _, lines = read("Seats A, B\n" + "A: 3S#".ljust(MAX_LINE, "x"))
    assert read(write(lines))[1] == lines


@pytest.mark.parametrize("start", ["Game", "[Event", "Void", "Rules", "A: 3S", "A: gives", "Seats"])
def test_a_line_padded_to_the_limit_is_refused_like_a_short_one(start):
    assert refused_file(start.ljust(MAX_LINE - 3) + "! !").code == "syntax"


def test_export_keeps_comments_and_tags_and_writes_the_passes_out():
    text = '[Passes "implied"]\n[Hall "2"]\nSeats A, B, C  # by the door\n# go\nA: 3S\n'
    assert str(Scoresheet(text + "C: 9S # ha")) == text + "B: pass\nC: 9S  # ha\n"


def test_a_move_is_told_from_a_name_and_from_other_actions():
    assert all(map(is_move, ["3s 4d", "Bỏ lượt", "Bombs 8S 8C 8D 8H", "stacks 9S"]))
    assert not any(map(is_move, ["An: 3S", "deals", ""]))
