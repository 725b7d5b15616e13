"""The printable report."""

from base64 import b64encode
from datetime import date
from hashlib import sha256
from itertools import pairwise
from xml.etree import ElementTree

from snaps_rt.engine import queries
from snaps_rt.pedigree.coverage import Covered
from snaps_rt.pedigree.drawing.layout import lay_out
from snaps_rt.pedigree.report import report
from snaps_rt.pedigree.views import AffectedCount, Citation, Scope, WeakLink
from tests.pedigree.drawn_families import died, family, pedigree_of, random_pedigree, relative

COUPLE = family([1, 2], [3, 4])


def page(pedigree, coverage=()):
    return ElementTree.fromstring(report(pedigree, list(coverage), date(2024, 3, 5)))


def text(element):
    return "".join(element.itertext())


def rows(html, heading):
    parts = [part for part in html.find("body") if part.tag in ("h2", "table")]
    table = next(after for before, after in pairwise(parts) if before.text == heading)
    return [[text(cell) for cell in row] for row in table.iterfind("tbody/tr")]


def test_a_stored_family_is_dated_listed_and_cited_under_the_drawing_s_numbers(collection):
    jessie = queries.certificate(collection, "jessie").people["child"]
    pedigree = queries.pedigree(collection, jessie)
    html = page(pedigree)
    number = html.find(f".//*[@data-person='{jessie}']").get("data-number")
    listed = {row[0]: row for row in rows(html, "Relatives")}
    assert len(listed) == len(pedigree.people)
    assert "Carcinoma of mamma" in listed[number][7]
    cited = {row[2] for row in rows(html, "Citations") if row[0] == number}
    assert cited >= {"jessie", "wed", "died"}
    assert "5 March 2024" in text(html)
    assert "no medical advice" in text(html)


def test_a_doubtful_link_is_listed_once_with_all_that_rests_on_it():
    weak, strong = WeakLink(2, 0.6, ("b1", "m1")), WeakLink(2, 0.99, ("b1", "m2"))
    people = [
        relative(2, "F", weakest_link=strong),
        relative(3, weakest_link=weak),
        relative(4, weakest_link=weak, death_link=WeakLink(4, 0.897, ("b4", "d4"))),
    ]
    assert rows(page(pedigree_of(COUPLE, people=people)), "Doubtful links") == [
        ["60%", "I-2 Name2 Gunn", "b1 and m1", "II-1, II-2"],
        ["89%", "II-2 Name4 Gunn", "b4 and d4", "the death of II-2"],
    ]


def test_the_affected_are_counted_only_when_a_condition_was_chosen():
    counts = [AffectedCount(2, "maternal", 1, 5, 3)]
    html = page(pedigree_of(COUPLE, condition="breast cancer", affected=counts))
    assert rows(html, "Affected relatives") == [["2", "maternal", "1", "5", "3"]]
    assert "Affected relatives" not in text(page(pedigree_of(COUPLE)))


def test_it_says_what_was_left_out_and_what_the_store_covers():
    coverage = [Covered("Dornoch", "birth", 1855, 1901, 1200), Covered("Tain", "death", 0, 0, 1)]
    html = page(pedigree_of(COUPLE, truncated=True, scope=Scope(degree=3)), coverage)
    left_out = text(html.find(".//ul"))
    assert all(one in left_out for one in ("degree 3", "nearest 4", "found for 4 people"))
    assert rows(html, "Places and years covered") == [
        ["Dornoch", "birth", "1855\u20131901", "1,200"],
        ["Tain", "death", "undated", "1"],
    ]


def test_someone_last_seen_long_ago_is_not_reported_as_living():
    html = page(pedigree_of(people=[relative(1, alive_at=date(1861, 7, 9))]))
    assert rows(html, "Relatives")[0][7] == "none found; alive on 1861-07-09"
    assert "No death was found for 1 person" in text(html)


def test_transcribed_text_stays_text_and_nothing_is_loaded():
    tag = '<img src="x"/>'
    cited = [Citation(tag, "death", "deceased", tag, tag, "javascript:x")]
    one = relative(1, forename=tag, death=died(cause=tag), citations=cited)
    html = page(pedigree_of(people=[one], condition=tag), [Covered(tag, "death", 1, 2, 3)])
    assert rows(html, "Citations")[0][2:] == [tag, "death", "deceased", tag, tag, "javascript:x"]
    assert not any({"src", "href", "style"} & set(element.attrib) for element in html.iter())


def test_the_page_s_policy_admits_its_own_style_sheet():
    html = page(pedigree_of(COUPLE))
    digest = b64encode(sha256(html.find(".//style").text.encode()).digest()).decode()
    assert f"'sha256-{digest}'" in html.find(".//meta[@http-equiv]").get("content")


def test_everyone_in_a_large_drawing_is_whole_on_some_sheet():
    pedigree = random_pedigree(1, 150)
    symbols = lay_out(pedigree).symbols
    whole = set()
    for sheet in page(pedigree).iterfind(".//figure/{*}svg/{*}svg"):
        left, top, width, height = map(int, sheet.get("viewBox").split())
        drawn = {int(one.get("data-person")) for one in sheet.iterfind(".//*[@data-person]")}
        whole |= drawn & {
            one.person
            for one in symbols
            if left + 39 <= one.x <= left + width - 39
            and top + 21 <= one.y < one.bottom <= top + height
        }
    assert len(whole) == len(pedigree.people)
    assert len(page(pedigree_of(COUPLE)).findall(".//figure")) == 1
