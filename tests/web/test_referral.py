"""A clinic's whole job, in the browser."""

from playwright.sync_api import expect

from snaps_rt.simulate import simulate
from tests.pedigree.canrisk_rules import check_canrisk
from tests.pedigree.test_referral import afflicted_family, year_of
from tests.web.driving import arrive, download, enter, follow, press, visit


def save_entry(page, fields, diagnosis=None, proband=False):
    dialog = page.get_by_role("dialog")
    enter(dialog, fields)
    if diagnosis:
        press(dialog, "Add a diagnosis")
        enter(dialog, diagnosis)
    if proband:
        dialog.get_by_label("This is the patient").check()
    press(dialog, "Save")
    expect(dialog).to_be_hidden()


def symbol(page, person):
    return page.locator(f'[data-person="{person}"]').first


def test_a_referral_goes_from_a_search_to_a_report_and_a_canrisk_file(page, serve):
    records, service = list(simulate(1500, seed=2)), serve()
    service.submit_lines([record.json for record in records])
    death, births = afflicted_family(records)
    woman, born = death.people.deceased, year_of(births[-1]) + 25
    granny = service.certificate(death.key).json["people"]["deceased"]
    aunt, other_aunt, mother = (
        service.certificate(birth.key).json["people"]["child"] for birth in births[-3:]
    )

    visit(page, service, "/", "Find a person")
    surnames = f"{births[-1].people.mother.maiden_surname} or {woman.surname}"
    enter(page, {"Forename": woman.forename, "Surname": surnames, "Certificate": "death"})
    enter(page, {"From year": year_of(death) + 1, "To year": year_of(death) + 3})
    enter(page, {"Place": death.place})
    page.keyboard.press("Enter")
    best = page.locator(".hit").first
    expect(best).to_contain_text(death.cause_of_death)
    expect(best).to_contain_text("= Forename exact")
    expect(best).to_contain_text("≈ Year near")

    best.get_by_role("heading").get_by_role("link").click()
    expect(page.locator(".certificate.death", has_text=death.key)).to_contain_text("breast")
    expect(page.locator(".evidence").first).to_contain_text("Total")
    follow(page, "Pedigree")
    enter(page, {"Mark a condition": "breast"})
    press(page, "Mark")
    expect(page.get_by_role("row").filter(has_text="Proband")).to_contain_text("● Affected")

    press(page, "Open a case")
    enter(page, {"Reference": "F-1"})
    press(page, "Open the case")
    arrive(page, "Case F-1")
    press(page, "Add a relative")
    patient = {"Forename": "Fiona", "Sex": "F", "Mother": mother}
    patient |= {"Date of birth": f"3 May {born}", "Last known alive": f"{born + 40}-06-01"}
    save_entry(page, patient, proband=True)
    for person, age in ((aunt, 31), (other_aunt, 29)):
        press(page, "Fit")
        symbol(page, person).click()
        save_entry(page, {}, {"Cancer site or condition": "breast", "At age": age})
    expect(page.get_by_role("row", name="Degree 2, maternal")).to_contain_text("3 of")

    press(page, "Export")
    enter(page, {"Format": "canrisk"})
    rows = check_canrisk(download(page, "Download").read_text())
    [target] = [row for row in rows.values() if row["Target"] == "1"]
    assert (target["Name"], target["Age"], target["MothID"]) == ("Fiona", "40", str(mother))
    assert [rows[str(each)]["BC1"] for each in (granny, aunt, other_aunt)] == ["AU", "31", "29"]
    press(page, "Close")

    press(page, "Report")
    report = page.frame_locator("iframe").locator("body")
    expect(report).to_contain_text(death.key)
    assert "Times" not in report.evaluate("body => getComputedStyle(body).fontFamily")  # styled
    press(page, "Close")
    expect(page.get_by_text("Nothing has changed since")).to_be_visible()
    press(page, "Edit Fiona")
    save_entry(page, {}, {"Cancer site or condition": "ovary", "At age": 39})
    expect(page.get_by_text("Altered: diagnoses")).to_be_visible()

    press(page, "Delete")
    press(page, "Delete for good")
    expect(page.get_by_text("No cases yet")).to_be_visible()


def test_a_pedigree_pans_zooms_and_recentres_at_an_address_that_can_be_kept(page, parish):
    person = parish.stats["largest_person"]
    visit(page, parish, f"/people/{person}/pedigree?degree=3", "The family of")
    press(page, "Fit")
    whole = symbol(page, person).bounding_box()
    frame = page.get_by_role("application", name="Pedigree")
    for _ in range(4):
        frame.press("+")
    near = symbol(page, person).bounding_box()
    assert near["width"] > 2 * whole["width"]
    frame.hover()
    page.mouse.down()
    page.mouse.move(300, 500, steps=3)
    page.mouse.up()
    assert symbol(page, person).bounding_box()["x"] < near["x"] - 50
    assert page.url.endswith(f"/people/{person}/pedigree?degree=3")

    child = parish.get(f"/v1/people/{person}").json["children"][0]
    frame.press("0")
    symbol(page, child["person"]).click()
    expect(symbol(page, child["person"]).locator("[data-mark=proband]")).to_be_attached()
    enter(page, {"Scope": "generations 1"})
    page.wait_for_url(f"**/people/{child['person']}/pedigree?generations=1")
    page.reload()
    family = parish.get(f"/v1/people/{child['person']}/pedigree", generations=1).json["people"]
    expect(page.get_by_label("Relatives").locator("tbody tr")).to_have_count(len(family))


def test_an_edit_does_not_overwrite_a_colleagues(page, parish, console):
    def put(case):
        parish.request("PUT", "/v1/cases/shared", case, {"Content-Type": "application/json"})

    put('{"proband": 1}')
    visit(page, parish, "/cases/shared", "Case shared")
    put('{"proband": 1, "notes": "theirs"}')
    press(page, "Add a relative")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Reload the page")
    assert "409" in console.pop()
    assert parish.get("/v1/cases/shared").json["case"] == {"proband": 1, "notes": "theirs"}
