"""From "my grandmother died of breast cancer, and two aunts had it too" to the clinic's file."""

import json
from collections import defaultdict

from click.testing import CliRunner

from snaps_rt.cli.main import main
from snaps_rt.simulate import simulate
from tests.pedigree.canrisk_rules import check_canrisk


def afflicted_family(records):
    """A woman's death by breast cancer, and the births of three or more surviving daughters."""
    dead = {truth.get("deceased") for _, truth in records}
    daughters = defaultdict(list)
    for certificate, truth in records:
        child = certificate.people.child
        if child and child.sex == "F" and truth["child"] not in dead:
            daughters[truth["mother"]].append(certificate)
    return next(
        (certificate, daughters[truth["deceased"]])
        for certificate, truth in reversed(records)
        if "breast" in (certificate.cause_of_death or "") and len(daughters[truth["deceased"]]) > 2
    )


def year_of(certificate):
    return int(certificate.date[-4:])


class Clinic:
    def __init__(self, store):
        self._store = store

    def run(self, *arguments, stdin=None):
        command = [*map(str, arguments), "--data", str(self._store)]
        result = CliRunner().invoke(main, command, input=stdin, catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    def find(self, **fields):
        options = [f"--{field.replace('_', '-')}={value}" for field, value in fields.items()]
        return json.loads(self.run("search", "--json", *options))["results"][0]


def test_a_referral_becomes_a_sound_canrisk_file(tmp_path):
    records = list(simulate(1500, seed=2))
    death, births = afflicted_family(records)
    clinic, woman = Clinic(tmp_path / "store"), death.people.deceased
    maiden_name = births[-1].people.mother.maiden_surname
    (tmp_path / "all.jsonl").write_bytes(b"\n".join(record.json for record in records))
    clinic.run("ingest", tmp_path / "all.jsonl")

    granny = clinic.find(
        forename=woman.forename,
        surname=f"{maiden_name} or {woman.surname}",
        kind="death",
        year_from=year_of(death) + 1,
        year_to=year_of(death) + 3,
        place=death.place,
    )
    assert granny["death"]["certificate_id"] == death.key
    assert granny["matches"]["other_surname"] == "exact"
    by_her = {"mother_forename": woman.forename, "mother_surname": maiden_name}
    found = [
        clinic.find(forename=birth.people.child.forename, kind="birth", **by_her)
        for birth in births[-3:]
    ]
    assert [each["birth"]["certificate_id"] for each in found] == [each.key for each in births[-3:]]
    aunt, other_aunt, mother = (each["person"] for each in found)

    born = year_of(births[-1]) + 25
    patient = {"person": -1, "forename": "Fiona", "sex": "F", "mother": mother}
    patient |= {"birth_date": f"3 May {born}", "alive_at": f"{born + 40}-06-01"}
    people = [
        patient,
        {"person": aunt, "diagnoses": [{"site": "breast", "age": 31, "status": "confirmed"}]},
        {"person": other_aunt, "diagnoses": [{"site": "breast", "age": 29}]},
    ]
    case = {"proband": -1, "condition": "breast", "people": people}
    links = clinic.run("export", "links")
    clinic.run("case", "save", "F-1", "-", stdin=json.dumps(case))
    assert clinic.run("export", "links") == links

    rows = check_canrisk(clinic.run("case", "pedigree", "F-1", "--format", "canrisk"))
    [target] = [row for row in rows.values() if row["Target"] == "1"]
    assert (target["Name"], target["Age"], target["Yob"]) == ("Fiona", "40", str(born))
    assert target["MothID"] == str(mother)
    grandmother = rows[rows[str(mother)]["MothID"]]
    assert grandmother["IndivID"] == str(granny["person"])
    assert (grandmother["Dead"], grandmother["BC1"]) == ("1", "AU")
    aunts = [rows[str(each)] for each in (aunt, other_aunt)]
    assert [(row["MothID"], row["BC1"]) for row in aunts] == [
        (grandmother["IndivID"], age) for age in ("31", "29")
    ]

    report = clinic.run("case", "report", "F-1")
    assert death.key in report
    assert clinic.run("case", "changes", "F-1") == ""
    patient["diagnoses"] = [{"site": "ovary", "age": 39}]
    clinic.run("case", "save", "F-1", "-", "--replaces", 1, stdin=json.dumps(case))
    assert clinic.run("case", "changes", "F-1") == "altered self: Fiona #-1 (diagnoses)\n"
