from playwright.sync_api import expect

from tests.browser.pages import PHONE, check_page


def test_a_missing_page_offers_the_way_home(cast, open_as):
    page = open_as(cast.ana, "/nowhere", size=PHONE)
    expect(page.get_by_role("link", name="Home")).to_be_visible()
    check_page(page, "not-found")
