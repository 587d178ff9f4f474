import pytest

# So that a failed check shows both sides.
pytest.register_assert_rewrite("tests.club_machine.checks", "tests.club_machine.steps")
