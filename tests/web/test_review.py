from playwright.sync_api import expect

from tests.web.driving import arrive, follow, press, visit


def holders(service, doubt):
    sides = doubt["left"], doubt["right"]
    return {service.certificate(s["certificate_id"]).json["people"][s["role"]] for s in sides}


def test_a_doubt_is_judged_and_undone_by_keyboard(page, parish):
    skipped, doubt = parish.get("/v1/review", kind="link").json["doubts"][:2]
    page.add_init_script("performance.now = () => 0")
    visit(page, parish, "/review?kind=link", "Review")
    expect(page.locator(".certificate").first).to_contain_text(skipped["left"]["certificate_id"])
    page.keyboard.press("n")
    sides = [doubt[side]["certificate_id"] for side in ("left", "right")]
    expect(page.locator(".certificate .reference")).to_have_text(sides)

    page.keyboard.type("rsundry cousins\nd")  # the reason's own letters must not count as keys
    expect(page.get_by_role("status")).to_contain_text("Recorded as different people")
    [standing] = parish.get("/v1/judgements").json["judgements"]
    assert standing["judgement"]["reason"] == "sundry cousins"
    assert len(holders(parish, doubt)) == 2

    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.keyboard.press("s")  # with the clock stopped, too soon to have seen the next pair
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.keyboard.press("u")
    expect(page.get_by_role("status")).to_contain_text("Undone")
    expect(page.locator(".certificate .reference")).to_have_text(sides)
    assert parish.get("/v1/judgements").json["judgements"] == []


def test_a_link_is_judged_from_its_person_and_undone_from_the_list(page, parish):
    doubt = parish.get("/v1/review", kind="link").json["doubts"][0]
    page.goto(f"{parish.url}/#/people/{doubt['people'][0]}")
    follow(page, "Compare and judge")
    press(page, "Same person")
    expect(page.get_by_role("status")).to_contain_text("Recorded")
    follow(page, "Past judgements")
    arrive(page, "Judgements")
    page.keyboard.press("u")  # the last page's keys have gone with it
    expect(page.get_by_role("row").last).to_contain_text("The same person")
    press(page, "Undo")
    expect(page.get_by_text("No judgements yet")).to_be_visible()
