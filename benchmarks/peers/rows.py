"""Lays repaired certificates out as the flat tables that a batch linker needs."""

from repair import PRINCIPALS, age_in_years, date_parts, rough_year

SEXES = {"groom": "M", "bride": "F"}
# Typical spans in years, from which a couple's era, the year they married, is guessed.
WEDDING_TO_BIRTH = 7
AGE_AT_WEDDING = 26


def couple_rows(certificates):
    """A row for each couple named, and beside it the mentions of the man and the woman."""
    rows, partners = [], []
    for certificate in certificates:
        people = certificate["people"]
        for his_role, her_role, facts in _couples(certificate):
            man, woman = people.get(his_role, {}), people.get(her_role, {})
            if man or woman:
                rows.append({"unique_id": len(rows), **_couple(man, woman, **facts)})
                partners.append(
                    [role in people and (certificate["id"], role) for role in (his_role, her_role)]
                )
    return rows, partners


def principal_rows(certificates, family_of):
    """A row for each principal whose parents are named, and beside it the mention."""
    rows, mentions = [], []
    for certificate in certificates:
        key = certificate["id"]
        for role, party in _principals(certificate):
            parents = [(key, PRINCIPALS[role] + parent) for parent in ("father", "mother")]
            if families := [family_of[parent] for parent in parents if parent in family_of]:
                rows.append(
                    {
                        "unique_id": len(rows),
                        "family": families[0],
                        "forename": party["forename"],
                        "born": _birth_year(certificate, role),
                        "sex": _sex(role, party),
                    }
                )
                mentions.append((key, role))
    return rows, mentions


def _principals(certificate):
    return [(role, party) for role, party in certificate["people"].items() if role in PRINCIPALS]


def _couples(certificate):
    home = {"place": certificate["place"], "address": certificate["address"]}
    for role, party in _principals(certificate):
        prefix, born = PRINCIPALS[role], _birth_year(certificate, role)
        facts = {"era": born and born - WEDDING_TO_BIRTH, **home}
        facts["wedding"] = certificate.get("parents_marriage")
        facts["child"] = (party["forename"], born)
        # A married woman may die under her husband's name; anyone else has the father's.
        if role != "deceased" or "spouse" not in certificate["people"] or party.get("sex") == "M":
            facts["his_surname"] = party["surname"]
        yield prefix + "father", prefix + "mother", facts
    if certificate["kind"] == "marriage":
        era = rough_year(certificate.get("date"))
        yield (
            "groom",
            "bride",
            {"era": era, "wedding": certificate, **home, **_fathers(certificate, "groom", "bride")},
        )
    elif "spouse" in certificate["people"]:
        born = _birth_year(certificate, "deceased")
        roles = ("spouse", "deceased") if _is_wife(certificate) else ("deceased", "spouse")
        yield (
            *roles,
            {"era": born and born + AGE_AT_WEDDING, **home, **_fathers(certificate, *roles)},
        )


def _fathers(certificate, his_role, her_role):
    """The birth surnames that the couple's fathers lend them."""
    his, hers = (
        certificate["people"].get(PRINCIPALS[role] + "father", {}) if role in PRINCIPALS else {}
        for role in (his_role, her_role)
    )
    return {"his_surname": his.get("surname"), "her_surname": hers.get("surname")}


def _is_wife(certificate):
    people = certificate["people"]
    sex = _sex("deceased", people["deceased"])
    return sex == "F" if sex else bool(people["spouse"]["occupation"])


def _couple(
    man,
    woman,
    *,
    era,
    place,
    address,
    wedding=None,
    child=(None, None),
    his_surname=None,
    her_surname=None,
):
    his_surname = man.get("surname") or (his_surname if man else None)
    own_surname = woman.get("surname") if woman.get("surname") != his_surname else None
    if woman.get("marital_status", "").lower().startswith("widow"):
        own_surname = her_surname or own_surname
    year, month, day = date_parts(wedding and wedding.get("date"))
    return {
        "his_forename": man.get("forename"),
        "his_surname": his_surname,
        "her_forename": woman.get("forename"),
        "her_surname": woman.get("maiden_surname") or own_surname or her_surname,
        "wedding": year and month and day and year * 10_000 + month * 100 + day,
        "wedding_day": month and day and month * 100 + day,
        "wedding_parts": [year, month, day] if year or (month and day) else None,
        "wedding_place": wedding and wedding["place"],
        "place": place,
        "address": address,
        "occupation": man.get("occupation"),
        "era": year or era,
        "child_forename": child[0],
        "child_born": child[1],
    }


def _birth_year(certificate, role):
    year = rough_year(certificate.get("date"))
    age = 0 if role == "child" else age_in_years(certificate["people"][role].get("age"))
    return None if year is None or age is None else year - age


def _sex(role, party):
    return party["sex"] if party.get("sex") in ("M", "F") else SEXES.get(role)
