"""An edit changes what the user changed, and nothing else."""

import json

from playwright.sync_api import expect

from tests.builders import birth, death, retraction
from tests.web.driving import enter, press, visit
from tests.web.test_referral import save_entry


def put(service, name, case):
    headers = {"Content-Type": "application/json"}
    assert service.request("PUT", f"/v1/cases/{name}", json.dumps(case), headers).status == 200


def stored(service, name):
    return service.get(f"/v1/cases/{name}").json["case"]


def test_saving_an_entry_keeps_its_fields_and_the_ids_from_before_a_merge(page, parish):
    born, died = parish.submit(
        birth("kept-b", "1870", "Ann Zork", "Hugh Zork", "Jean Quill"),
        death("kept-d", "1940", "Annie Blatt", spouse="Tom Blatt"),
    )
    ann, annie = born["people"]["child"], died["people"]["deceased"]
    pair = {
        "left": {"certificate_id": "kept-b", "role": "child"},
        "right": {"certificate_id": "kept-d", "role": "deceased"},
    }
    assert parish.post("/v1/judgements", {"id": "kept", "verdict": "same", **pair}).status == 200
    [former] = {ann, annie} - {parish.get(f"/v1/people/{ann}").json["person"]}
    entry = {"person": former, "diagnoses": [{"site": "breast", "age": 0}], "deceased": True}
    entry |= {"father": -2, "not_father": born["people"]["father"], "spouses": [-3]}
    added = [{"person": -1, "forename": "Fi", "mother": former}, {"person": -2}, {"person": -3}]
    case = {"proband": former, "people": [entry, *added], "notes": "ours"}
    put(parish, "kept", case)

    visit(page, parish, "/cases/kept", "Case kept")
    page.get_by_label("Relatives").get_by_role("button").first.click()
    expect(page.get_by_label("At age")).to_have_value("0")
    save_entry(page, {})
    press(page, "Edit Fi")
    save_entry(page, {})
    parish.request("DELETE", "/v1/judgements/kept")
    assert stored(parish, "kept") == case


def test_a_case_is_freed_of_withdrawn_people_and_speaks_of_the_rest_by_name(page, parish, console):
    receipts = parish.submit(
        birth("gone-1", "1870", "Una Yolp"), birth("gone-2", "1850", "Ina Xeb")
    )
    una, ina = (receipt["people"]["child"] for receipt in receipts)
    added = [{"person": -1, "forename": "Fi"}, {"person": -2, "forename": "Al"}]
    people = [added[0] | {"mother": una}, added[1], {"person": ina, "deceased": True}]
    put(parish, "gone", {"proband": -1, "people": people})
    parish.submit(retraction("gone-1"), retraction("gone-2"))

    visit(page, parish, "/cases/gone", "Case gone")
    expect(page.get_by_text("Al is not in the pedigree")).to_be_visible()
    press(page, "Remove those withdrawn")
    expect(page.get_by_text("withdrawn")).to_have_count(0)
    assert stored(parish, "gone") == {"proband": -1, "people": added}

    press(page, "Edit Fi")
    enter(page, {"Date of birth": "soon"})
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("This person has a birth date that cannot")
    assert all("status of 4" in error for error in console)
    console.clear()


def test_a_case_whose_proband_is_withdrawn_takes_another_and_keeps_the_rest(page, parish, console):
    receipts = parish.submit(
        birth("lost-1", "1870", "Oda Wumb"), birth("lost-2", "1872", "Eda Vrex")
    )
    oda, eda = (receipt["people"]["child"] for receipt in receipts)
    people = [{"person": oda, "deceased": True}, {"person": -1, "forename": "Fi", "mother": oda}]
    case = {"proband": oda, "people": people, "notes": "ours"}
    put(parish, "lost", case)
    put(parish, "bare", {"proband": oda})
    parish.submit(retraction("lost-1"))

    visit(page, parish, "/cases/lost", "Case lost")
    expect(page.get_by_label("Someone in the case").get_by_role("option")).to_have_text(["Fi"])
    press(page, "Make them the proband")
    expect(page.get_by_text("The family of Fi")).to_be_visible()
    assert stored(parish, "lost") == case | {"proband": -1}

    visit(page, parish, "/cases/bare", "Case bare")
    page.get_by_label("person number").fill(str(eda))
    press(page, "Make them the proband")
    expect(page.get_by_text("The family of Eda Vrex")).to_be_visible()
    assert all("status of 410" in error for error in console)
    console.clear()
