from urllib.parse import parse_qs

from playwright.sync_api import expect


def test_the_preview_sends_only_the_choices_that_were_changed(laptop):
    """A field for every row would take a long list past Django's limit on fields."""
    laptop.goto("/players/import/")
    laptop.get_by_label("Paste names").fill("1. Khách Một\n2. Khách Hai\n3. Khách Ba")
    laptop.get_by_role("button", name="Preview").click()
    laptop.get_by_label("Khách Hai").select_option(label="Leave out")
    with laptop.expect_request(lambda request: request.method == "POST") as sent:
        laptop.get_by_role("button", name="Import these players").click()
    assert [field for field in parse_qs(sent.value.post_data) if "row-" in field] == ["row-1"]
    expect(laptop.get_by_role("status")).to_have_text("Imported 2 players.")
