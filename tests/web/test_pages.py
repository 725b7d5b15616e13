"""What holds for every page."""

import pytest
from playwright.sync_api import expect
from snaps_rt_api.access.tokens import TokenFile

from tests.builders import birth
from tests.web.driving import arrive, enter, follow, press, visit

MARKUP = '<b id="leak">Ann</b>&amp;'


def test_transcribed_text_stays_text_and_only_a_web_address_is_a_link(page, parish):
    odd, image = f"{MARKUP}/1?#%", "https://archive.example/1.jpg"
    fields = {"place": MARKUP, "notes": MARKUP, "extra": {MARKUP: MARKUP}}
    [receipt, _] = parish.submit(
        birth(odd, "1870", f"{MARKUP} Zqvar", source_url="javascript:void(0)", **fields),
        birth("pictured", "1870", "Ann Zqvir", source_url=image),
    )
    person = receipt["people"]["child"]
    for address in (
        "/?forename=Ann&surname=Zqvar",
        f"/people/{person}/pedigree",
        f"/people/{person}",
    ):
        page.goto(f"{parish.url}/#{address}")
        expect(page.locator("main:not([aria-busy])")).to_contain_text(MARKUP)
        expect(page.locator("#leak")).to_have_count(0)
    follow(page.locator(".certificate"), odd)
    arrive(page, f"Certificate {odd}")
    expect(page.get_by_text("javascript:void(0)")).to_be_visible()
    expect(page.locator("main a:not([href^='#'])")).to_have_count(0)
    visit(page, parish, "/certificates/pictured", "pictured")
    expect(page.get_by_role("link", name=image)).to_have_attribute("href", image)


def test_the_policy_stops_text_from_being_set_as_markup(page, parish, console):
    visit(page, parish, "/", "Find a person")
    attempt = "() => { try { document.body.innerHTML = 'x' } catch (error) { return error.name } }"
    assert page.evaluate(attempt) == "TypeError"
    assert "TrustedHTML" in console.pop()


def test_every_page_fits_a_narrow_screen_and_loads_from_the_service_alone(page, parish):
    person, requested = parish.stats["largest_person"], []
    page.on("request", lambda request: requested.append(request.url))
    page.set_viewport_size({"width": 340, "height": 700})
    found = parish.get(f"/v1/people/{person}").json
    for address, title in {
        f"/?forename={found['forename']}&surname={found['surname']}": "Find a person",
        f"/people/{person}": found["forename"],
        f"/people/{person}/pedigree": "The family of",
        "/cases": "Cases",
        "/review": "Review",
        "/judgements": "Judgements",
        "/upload": "Upload",
        "/dashboard": "Dashboard",
    }.items():
        visit(page, parish, address, title)
        assert page.evaluate("document.documentElement.scrollWidth") == 340, address
    assert all(url.startswith(parish.url) for url in requested)


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("/people/999999999", "There is no person 999999999."),
        ("/people/1/pedigree?degree=99", "from 1 to 12"),
        ("/?forename=Ann", "urname"),
    ],
)
def test_a_refusal_is_shown_in_words(page, parish, console, address, message):
    page.goto(f"{parish.url}/#{address}")
    expect(page.get_by_role("alert")).to_contain_text(message)
    assert all("status of 4" in error for error in console)
    console.clear()


def test_signing_in_leads_on_to_the_page_asked_for_and_only_to_the_roles_own(page, serve, tmp_path):
    tokens = TokenFile(tmp_path / "tokens.json")
    clinic, scribe = tokens.issue("clinic", "researcher"), tokens.issue("scribe", "transcriber")
    service, sections = serve("--tokens", tokens.path), page.get_by_label("Sections").locator("a")
    visit(page, service, "/cases", "Sign in")
    enter(page, {"Token": "a güess…"})
    press(page, "Sign in")
    expect(page.get_by_role("alert")).to_contain_text("not known")
    enter(page, {"Token": f" {clinic} "})
    press(page, "Sign in")
    arrive(page, "Cases")
    expect(sections).to_have_text(["Search", "Cases", "Dashboard"])
    visit(page, service, "/upload", "Not for this role")

    tokens.revoke("clinic")
    follow(page, "Search")
    expect(page.get_by_text("no longer known")).to_be_visible()
    enter(page, {"Token": scribe})
    press(page, "Sign in")
    arrive(page, "Upload a register")
    press(page, "Sign out")
    arrive(page, "Sign in")
    assert page.evaluate("sessionStorage.length + localStorage.length") == 0
