"""Pages in Chromium, which shares the cores: from a change of address until the page is painted."""

import shutil
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from benchmarks.doors.routes import Timings, Visitor

VISITS = 15
# Gives the milliseconds taken, or the error that the page shows.
_VISIT = """async (address) => {
    const [main, started] = [document.querySelector("main"), performance.now()];
    const shown = new Promise((done) => new MutationObserver(done).observe(main, { childList: 1 }));
    if (location.hash === `#${address}`) dispatchEvent(new HashChangeEvent("hashchange"));
    location.hash = address;
    await shown;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return main.querySelector("[role=alert]")?.textContent ?? performance.now() - started;
}"""


def time_pages(visitor: Visitor) -> Timings:
    people = (visitor.get(f"/v1/people/{person}") for person in visitor.people(VISITS))
    names = [
        {"forename": each["forename"] or "Ann", "surname": each["surname"] or "Ross"}
        for each in people
    ]
    addresses = {
        "Search": [f"/?{urlencode(name)}" for name in names],
        "Person": [f"/people/{person}" for person in visitor.people(VISITS)],
        "Pedigree": [f"/people/{person}/pedigree" for person in visitor.people(VISITS)],
        "Review": [f"/review?kind={kind}" for kind in ("link", "near-miss") * (VISITS // 2)],
        "Dashboard": [f"/dashboard?minutes={minutes}" for minutes in range(1, VISITS)],
    }
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(visitor.client.url)
        page.wait_for_selector("h1")
        for what, visits in addresses.items():
            outcomes = [page.evaluate(_VISIT, address) for address in visits]
            if errors := [each for each in outcomes if isinstance(each, str)]:
                raise SystemExit(f"the {what} page failed: {errors[0]}")
            yield what, [milliseconds / 1000 for milliseconds in outcomes]
