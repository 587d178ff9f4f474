import pytest

# So that a failed check shows both sides.
pytest.register_assert_rewrite(
    *(f"{__package__}.{name}" for name in ("checks", "draw_checks", "public_checks", "steps"))
)
