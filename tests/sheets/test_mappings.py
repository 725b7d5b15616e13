import json

import pytest

from snaps_rt.certificates.schema import parse
from snaps_rt.errors import InvalidInputError
from snaps_rt.sheets.mapping import PLACEHOLDER, built_in, built_in_names, listed
from tests.sheets.reading import Read, mapping_from

MAPPING = """
date_order = "dmy"
blanks = ["s/n"]
words = { dates = { enero = "January" }, ages = { "años" = "years" } }

[[sheet]]
[sheet.fields]
id = "{Libro}/{No}"
event = "burial"
date = "{Fecha}"
place = "Aucara"
deceased_name = "{4}"
deceased_age = "{Edad}"

[[sheet.case]]
where = { Parentesco = "esposa*" }
fields = { spouse_name = "{7}" }

[[sheet.case]]
where = { Parentesco = ["hijo*", "hija*"] }
fields = { father_name = "{7}" }
"""
SHEET = """Entierros
Libro,No,Fecha,Nombre,Edad (en años),Parentesco,Nombre
L1,7,3 enero 1861,"Quispe, Juana",25 años,Esposa de,Pedro Cucho
L1,7,03/04/1861,Juan Cucho,s/n,hijo de,Pedro Cucho
L1,8,,,,,
"""
INFO = "+INFO,,,SEQUENCED,{}\n#,a remark\n"


def test_a_mapping_takes_columns_by_name_or_position_and_roles_by_another_column(tmp_path):
    read = Read(SHEET, mapping_from(tmp_path, MAPPING))
    wife, son = read.certificates
    assert (read.column("id"), read.findings.skipped) == (["L1/7", "L1/7#2"], 1)
    assert "'L1/7', numbered from #2" in read.notes
    assert read.column("date") == ["3 January 1861", "1861-04-03"]
    assert (wife["kind"], wife["event"], wife["place"]) == ("death", "burial", "Aucara")
    pedro = {"forename": "Pedro", "surname": "Cucho"}
    juana = {"forename": "Juana", "surname": "Quispe", "age": "25 years"}
    assert wife["people"] == {"deceased": juana, "spouse": pedro}
    assert son["people"] == {"deceased": {"forename": "Juan", "surname": "Cucho"}, "father": pedro}
    assert {"25 años", "3 enero 1861", "Esposa de"} == set(wife["extra"].values())


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("deceased_age", "decesed_age", "did you mean `deceased_age`"),
        ("blanks", "blank", "unknown field `blank`"),
        ('"dmy"', "dmy", "not TOML"),
    ],
)
def test_a_mistake_in_a_mapping_is_named(tmp_path, right, wrong, said):
    with pytest.raises(InvalidInputError, match=said):
        mapping_from(tmp_path, MAPPING.replace(right, wrong))


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [("{Fecha}", "{Dia}", "`Dia`"), ("{4}", "{Nombre}", "{4} or {7}"), ("{4}", "{9}", "`9`")],
)
def test_a_mapping_that_does_not_fit_the_sheet_says_where(tmp_path, right, wrong, said):
    assert said in Read(SHEET, mapping_from(tmp_path, MAPPING.replace(right, wrong))).problems[0]


def names_in(certificate):
    people = certificate["people"].items()
    return {role: f"{party.get('forename')} {party.get('surname')}" for role, party in people}


def test_freereg_baptisms_need_no_mapping():
    rows = "SOM,Wells,,1,,8 Feb 1697/98,John,M,Wm,Ann,COX,,Welton,Miner,\n"
    rows += "SOM,Wells,,1,,1858,Fanny,F,,Jane,,BRAY,,,"
    lawful, natural = Read(INFO.format("BAPTISMS") + rows).certificates
    assert (lawful["event"], lawful["date"], lawful["place"]) == (
        "baptism",
        "8 Feb 1697/98",
        "Wells",
    )
    assert names_in(lawful) == {"child": "John COX", "father": "Wm COX", "mother": "Ann None"}
    assert names_in(natural) == {"child": "Fanny BRAY", "mother": "Jane BRAY"}


@pytest.mark.parametrize(
    ("relationship", "relatives"),
    [
        ("dau of,Tom,Mary", {"father": "Tom COX", "mother": "Mary COX"}),
        ("of,,Mary", {"mother": "Mary COX"}),
        ("wife of,Tom,", {"spouse": "Tom COX"}),
        ("servant of,Tom,", {}),
    ],
)
def test_a_freereg_burial_takes_its_roles_from_the_relationship(relationship, relatives):
    [burial] = Read(
        INFO.format("BURIALS") + f"SOM,Wells,,,1700,Jane,{relationship},COX,,3,,"
    ).certificates
    assert names_in(burial) == {"deceased": "Jane COX", **relatives}


def test_a_freereg_marriage_has_fathers_and_witnesses():
    row = "SOM,Wells,,,1837,Tom,COX,22,Bath,,Grocer,,Ann,BRAY,21,,Spinster,,,"
    row += "Jo,COX,,Sam,BRAY,,Al,FORD,,,"
    [marriage] = Read(INFO.format("MARRIAGES") + row).certificates
    fathers = {"groom_father": "Jo COX", "bride_father": "Sam BRAY"}
    assert names_in(marriage) == {"groom": "Tom COX", "bride": "Ann BRAY", **fathers}
    assert marriage["others"] == [{"role": "witness", "forename": "Al", "surname": "FORD"}]


@pytest.mark.parametrize("name", sorted(set(built_in_names()) - {"freereg"}))
def test_each_sheet_of_a_built_in_mapping_is_told_apart_and_makes_a_certificate(name):
    mapping, kinds = built_in(name), []
    for sheet in mapping.sheet:
        texts = [
            text
            for fields in sheet.all_fields()
            for each in fields.values()
            for text in listed(each)
        ]
        used = [
            *PLACEHOLDER.findall(" ".join(texts)),
            *(key for case in sheet.case for key in case.where),
        ]
        header = [*dict.fromkeys(column for column in used if not column.isdigit()), *"_" * 40]
        [certificate] = Read(
            f"{','.join(header)}\n{'1,' * (len(header) - 1)}1", mapping
        ).certificates
        kinds.append(parse(json.dumps(certificate).encode()).kind)
    assert kinds == ["birth", "death", "marriage"]
