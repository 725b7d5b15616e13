"""When people die, and what the doctor calls it."""

from bisect import bisect
from random import Random

from snaps_rt.simulate.chance import YEAR, Urn, years

# The share dead by each age in years, roughly as in Victorian Scotland.
LIFE_TABLE = (
    (0, 0), (0.04, 0.035), (1, 0.12), (2, 0.17), (5, 0.22), (15, 0.27), (30, 0.36), (45, 0.46),
    (60, 0.6), (70, 0.74), (80, 0.91), (90, 0.99), (101, 1),
)  # fmt: skip
SHARES_DEAD = [share for _, share in LIFE_TABLE]

# A carrier passes a syndrome to half of his or her children. By sex: how many carriers who live
# long enough fall ill, and of what.
BREAST_AND_OVARY, BOWEL_AND_WOMB = "breast and ovary", "bowel and womb"
SYNDROMES = {
    (BREAST_AND_OVARY, "F"): (0.75, Urn("""
        5 Cancer of breast, 3 Carcinoma of mamma, 2 Scirrhus of breast, 2 Cancer of ovary,
        1 Malignant ovarian tumour""")),
    (BREAST_AND_OVARY, "M"): (0.12, Urn("3 Cancer of prostate, 1 Cancer of pancreas")),
    (BOWEL_AND_WOMB, "F"): (0.6, Urn("""
        3 Cancer of bowel, 1 Carcinoma of colon, 2 Cancer of womb, 2 Carcinoma of uterus""")),
    (BOWEL_AND_WOMB, "M"): (0.6, Urn("""
        4 Cancer of bowel, 3 Cancer of rectum, 2 Carcinoma of colon, 1 Cancer of stomach""")),
}  # fmt: skip
CARRIERS = 0.02  # several times the true rate, so that a small population has a family to find

CHILDBED = Urn("5 Puerperal fever, 3 Childbirth, 2 Post partum haemorrhage, 1 Eclampsia")
# Each list serves up to the age in years beside it.
CAUSES = (
    (0.1, Urn("""
        8 Premature birth, 8 Debility from birth, 4 Convulsions, 2 Bronchitis, 1 Jaundice""")),
    (5, Urn("""
        8 Bronchitis, 7 Hooping cough, 6 Measles, 5 Scarlatina, 5 Diarrhoea, 4 Croup, 4 Teething,
        4 Convulsions, 3 Diphtheria, 3 Marasmus, 3 Water in the head, 3 Pneumonia, 1 Scalds""")),
    (15, Urn("""
        6 Scarlet fever, 5 Phthisis, 4 Diphtheria, 3 Tubercular meningitis, 3 Typhus, 2 Measles,
        2 Pneumonia, 1 Smallpox, 1 Accidental drowning, 1 Rheumatic fever""")),
    (45, Urn("""
        20 Phthisis pulmonalis, 12 Consumption, 7 Typhus fever, 7 Pneumonia, 5 Enteric fever,
        5 Disease of heart, 3 Bronchitis, 2 Accidental injuries, 2 Drowned, 2 Peritonitis,
        2 Bright's disease, 1 Erysipelas, 1 Cancer of stomach""")),
    (72, Urn("""
        14 Bronchitis, 14 Disease of heart, 10 Apoplexy, 8 Pneumonia, 6 Phthisis, 5 Paralysis,
        5 Dropsy, 3 Bright's disease, 3 Cancer of stomach, 2 Influenza, 2 Disease of liver,
        1 Cancer of liver, 1 Cancer of bowel, 1 Cancer""")),
    (999, Urn("""
        24 Old age, 12 Senile decay, 12 Chronic bronchitis, 8 Apoplexy, 8 Cardiac failure,
        6 Paralysis, 4 General debility, 3 Influenza, 2 Cancer of stomach, 1 Gangrene""")),
)  # fmt: skip
# Most breast cancer is not inherited, and a pedigree must be able to mislead.
SPORADIC = Urn("3 Cancer of breast, 1 Carcinoma of mamma, 3 Cancer of uterus, 1 Ovarian tumour")


def any_syndrome(random: Random) -> str | None:
    return random.choice((BREAST_AND_OVARY, BOWEL_AND_WOMB)) if random.random() < CARRIERS else None


def fate(random: Random, sex: str, syndrome: str | None, lived: int = 0) -> tuple[int, str]:
    """The age in days at which someone who has already `lived` so long will die, and the cause."""
    while (age := _lifespan(random)) < lived:
        pass
    if syndrome:
        penetrance, cancers = SYNDROMES[syndrome, sex]
        if random.random() < penetrance and lived <= (fatal := years(random, 28, 75, 46)) < age:
            return fatal, cancers.draw(random)
    if sex == "F" and age > 40 * YEAR and random.random() < 0.025:
        return age, SPORADIC.draw(random)
    return age, next(urn for limit, urn in CAUSES if age < limit * YEAR).draw(random)


def _lifespan(random: Random) -> int:
    share = random.random()
    row = bisect(SHARES_DEAD, share)
    (younger, fewer), (older, more) = LIFE_TABLE[row - 1], LIFE_TABLE[row]
    return int(YEAR * (younger + (older - younger) * (share - fewer) / (more - fewer)))
