import gzip
import json

from playwright.sync_api import expect

from tests.api.running import eventually, population
from tests.builders import birth
from tests.web.driving import download, enter, follow, press, visit

REGISTER = """id;kind;date;place;child_forename;father_name
7;birth;2 May 1871;Tain;Zoë;Hector Munro
8;birth;31 Smarch;Tain;John;Hector Munro
9;brith;2 May 1875;Tain;Ann;Hector Munro
"""


def choose(page, path, content):
    path.write_bytes(content)
    page.get_by_label("File").set_input_files(path)


def test_a_register_is_previewed_and_loaded_and_its_refused_rows_mended(page, serve, tmp_path):
    service = serve()
    visit(page, service, "/upload", "Upload")
    choose(page, tmp_path / "tain.csv", REGISTER.encode("cp1252"))
    expect(page.locator(".certificate").first).to_contain_text("Zoë")
    expect(page.get_by_label("Refused")).to_contain_text("'brith'; it may be birth")
    expect(page.get_by_label("Warnings")).to_contain_text("is unclear")
    assert service.stats["certificates"] == 0

    press(page, "Load 2 certificates")
    expect(page.get_by_text("Loaded tain.csv")).to_be_visible()
    refused = download(page, "Download tain.refused.csv").read_bytes()
    assert refused.decode("utf-8-sig").startswith(REGISTER.splitlines()[0])
    choose(page, tmp_path / "mended.csv", refused.replace(b";brith;", b";birth;"))
    press(page, "Load 1 certificate")
    expect(page.get_by_text("Loaded mended.csv")).to_be_visible()
    assert service.stats["certificates"] == 3


def test_indented_json_is_loaded_as_previewed_and_mended_under_its_source(page, parish, tmp_path):
    good, bad = birth("1", "1870", "Ann Zqvor"), birth("2", "1872", "Bea Zqvor") | {"kind": "brith"}
    path, content = tmp_path / "nigg.json", json.dumps([good, bad], indent=2).encode()
    visit(page, parish, "/upload", "Upload")
    enter(page, {"Source, to go before each id": "nigg"})
    choose(page, tmp_path / "cut.json.gz", gzip.compress(content)[:-12])
    expect(page.get_by_role("alert")).to_contain_text("not a whole gzip file")

    choose(page, path, content)
    expect(page.locator(".certificate")).to_contain_text("Ann Zqvor")
    path.write_bytes(b"[]")
    press(page, "Load 1 certificate")
    expect(page.get_by_text("Loaded nigg.json")).to_be_visible()
    assert parish.certificate("nigg/1").status == 200
    [line] = download(page, "Download nigg.refused.jsonl").read_bytes().splitlines()
    assert json.loads(line) == bad


def test_an_update_shows_what_it_would_retract(page, parish, tmp_path):
    register = REGISTER.replace("brith", "birth")
    sheet = {"Content-Type": "text/csv"}
    parish.request("POST", "/v1/certificates?source=tain", register.encode(), sheet)
    visit(page, parish, "/upload", "Upload")
    enter(page, {"Source, to go before each id": "tain"})
    page.get_by_label("Update this source").check()
    shorter = register.replace("John", "Ian").splitlines(keepends=True)[:3]
    choose(page, tmp_path / "tain.csv", "".join(shorter).encode())
    corrections = page.get_by_label("Corrections")
    expect(corrections.get_by_role("row", name="tain/9")).to_contain_text("Retracted")
    expect(corrections.get_by_role("row", name="tain/8")).to_contain_text("John → Ian")
    assert parish.certificate("tain/9").status == 200


def test_the_dashboard_follows_an_upload_and_what_comes_after(page, serve, tmp_path):
    service, certificates = serve(), population(900)
    visit(page, service, "/dashboard", "Dashboard")
    expect(page.get_by_text("Nobody has been merged yet")).to_be_visible()
    follow(page, "Upload")
    choose(page, tmp_path / "parish.jsonl.gz", gzip.compress(b"\n".join(certificates[:800])))
    press(page, "Load 800 certificates")
    expect(page.get_by_text("Loaded parish.jsonl.gz")).to_be_visible()

    follow(page, "Dashboard")
    expect(page.locator(".tiles")).to_contain_text("800 certificates")
    service.submit_lines([*certificates[800:], b"{}"])
    expect(page.locator(".tiles")).to_contain_text("900 certificates")
    expect(page.locator(".panel", has_text="Refused, by reason").locator("strong")).to_have_text(
        "1"
    )
    expect(page.locator(".panel", has_text="by decade")).to_contain_text("%")
    lines = page.locator(".chart path.first")
    heights = "lines => lines.map(line => line.getBBox().height)"
    eventually(lambda: min(lines.evaluate_all(heights)[:2]) > 0, "certificates and merges rise")
    page.locator(".merges a").first.click()
    expect(page.get_by_text("Why these are one person")).to_be_visible()
