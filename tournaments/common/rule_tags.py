"""Rules as a tag holds them, for a page."""


def as_shown(rules: str) -> str:
    """The notation keeps this preset's full name, which the site never spells out."""
    return rules.replace("viet-cong", "VC")
