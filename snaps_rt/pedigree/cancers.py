"""The cancers that a cause of death names, in period wording or as ICD-10 codes.

A site counts only where it is plainly the cancer's: not in "cancer of stomach, abscess of breast".
"""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from anyascii import anyascii

UNSPECIFIED: Final = "unspecified"


class Site(NamedTuple):
    label: str
    codes: tuple[int, ...]  # ICD-10 categories, after the C
    organs: str = ""  # English and Latin words that need a word for cancer beside them
    cancers: str = ""  # words that name the cancer by themselves


SITES: Final = {
    "breast": Site("breast cancer", (50,), "breast breasts mamma mammae mammary nipple"),
    "ovary": Site("ovarian cancer", (56,), "ovary ovaries ovarian ovarii"),
    "prostate": Site("prostate cancer", (61,), "prostate prostatic prostatae"),
    "pancreas": Site("pancreatic cancer", (25,), "pancreas pancreatic pancreatis"),
    "bowel": Site(
        "bowel cancer",
        (18, 19, 20),
        "bowel bowels colon coli colonic colorectal rectum recti rectal caecum cecum sigmoid "
        "intestine intestines intestinal",
    ),
    "stomach": Site("stomach cancer", (16,), "stomach gastric pylorus pyloric pylori ventriculi"),
    "oesophagus": Site(
        "oesophageal cancer", (15,), "oesophagus esophagus oesophageal esophageal oesophagi gullet"
    ),
    "liver": Site("liver cancer", (22,), "liver hepatic hepatis hepatocellular", "hepatoma"),
    "uterus": Site("uterine cancer", (54, 55), "uterus uteri uterine womb endometrium endometrial"),
    "cervix": Site("cervical cancer", (53,), "cervix cervical cervicis"),
    "lung": Site(
        "lung cancer", (33, 34), "lung lungs pulmonary pulmonum bronchus bronchial bronchogenic"
    ),
    "kidney": Site("kidney cancer", (64, 65), "kidney kidneys renal renis", "hypernephroma"),
    "bladder": Site("bladder cancer", (67,), "bladder vesicae"),
    "gallbladder": Site("gallbladder cancer", (23,), "gallbladder"),
    "testis": Site("testicular cancer", (62,), "testis testicle testicular", "seminoma"),
    "thyroid": Site("thyroid cancer", (73,), "thyroid"),
    "brain": Site("brain cancer", (71,), "brain cerebral cerebri", "glioblastoma"),
    "bone": Site("bone cancer", (40, 41), "bone bones femur tibia", "osteosarcoma"),
    "mouth": Site(
        "cancer of the mouth or throat",
        (*range(15), 32),
        "mouth lip tongue linguae buccal tonsil palate throat pharynx larynx laryngeal",
    ),
    "skin": Site("skin cancer", (44,), "skin", "rodentulcer"),
    "melanoma": Site("melanoma", (43,), cancers="melanoma"),
    "leukaemia": Site(
        "leukaemia",
        (91, 92, 93, 94, 95),
        cancers="leukaemia leukemia leuchaemia leucaemia leucocythaemia leucocythemia",
    ),
    "lymphoma": Site(
        "lymphoma",
        (81, 82, 83, 84, 85, 86),
        cancers="lymphoma lymphosarcoma lymphadenoma hodgkin hodgkins",
    ),
    "myeloma": Site("myeloma", (90,), cancers="myeloma myelomatosis"),
    UNSPECIFIED: Site("cancer of another or unstated site", ()),
}

_ORGANS: Final = {word: key for key, site in SITES.items() for word in site.organs.split()}
_NAMED: Final = {word: key for key, site in SITES.items() for word in site.cancers.split()}
_CODES: Final = {code: key for key, site in SITES.items() for code in site.codes}
_LAST_CODE: Final = 97

# Phrases, each made one word or none before the words are read.
_PHRASES: Final = tuple(
    (re.compile(pattern), meaning)
    for pattern, meaning in (
        (r"\((?:not|non|except\w*)\b[^()]*\)|\b(?:not|non|no|pre)[ -]+\w+", ";"),
        (r"\bmalignant\s+(?:disease|tumou?r|growth|neoplasm|stricture|ulcer)s?\b", "cancer"),
        (r"\bmalignant\s+(\w+)\s+(?:tumou?r|growth|neoplasm)s?\b", r"\1 cancer"),
        (r"\bgall[ -]+bladder", "gallbladder"),
        (r"\brodent\s+ulcer", "rodentulcer"),
        (r"\b(?:cervix|cervicis|os)\s+(?:uteri|of\s+(?:the\s+)?(?:uterus|womb))", "cervix"),
        (r"\b(?:neck|mouth)\s+of\s+(?:the\s+)?(?:uterus|womb)|\buterine\s+cervix", "cervix"),
        (r"\bcervical\s+(?:gland|lymph|spine|vertebra)\w*", "neck"),
        (r"\bbreast[ -]+bone", "bone"),
        (r"\bsmall\s+(?:bowel|intestine)s?", "ileum"),
        (r"\bca\b\.?", "ca"),
    )
)
_TOKEN: Final = re.compile(r"[a-z0-9]+|[,;.:()&/]")
_CODE: Final = re.compile(r"c(\d\d)[\dx]?")
_CANCER: Final = re.compile(
    r"cancer(?:s|ous)?|\w*(?:carcinom|sarcom)(?:a|as|ata|atous|atosis)|epithelioma|malignancy"
    r"|sch?irr?h?o?us|encephaloid"
)
_JOINERS: Final = frozenset({",", "and", "&", "/"})
_QUALIFIERS: Final = frozenset(
    "of the in her his both bilateral left right l r lt rt side sided large head body gland glands "
    "cavity cell female male ascending descending transverse pelvic primary site".split()
)
_FILLERS: Final = _QUALIFIERS | {"tumour", "tumor", "growth", ":", "("}
# After an organ, these begin a duration or a complication, so it is not another ailment's.
_SEQUELS: Final = frozenset(
    "with for since about over some several many few a one two three four five six seven eight "
    "nine ten eleven twelve eighteen years months duration certified".split()
)
_OTHER_AILMENTS: Final = frozenset(
    "abscess ulcer disease congestion embolism failure obstruction haemorrhage hemorrhage oedema "
    "tuberculosis catarrh cyst fever infection metastases metastasis secondaries".split()
)
_SPREAD: Final = frozenset({"secondary", "metastatic"})
_SPREADS_TO: Final = frozenset({"liver", "lung", "bone", "brain"})


@lru_cache(maxsize=1024)
def cancers_in(cause: str) -> tuple[str, ...]:
    """Keys of `SITES`, in the order written. A tumour is no cancer unless it is malignant."""
    words = _words(cause)
    found = {site: None for at in range(len(words)) for site in _named_at(words, at)}
    return tuple(site for site in found if site != UNSPECIFIED or len(found) == 1)


def site_named(text: str) -> str | None:
    """The site that someone means by "left ovary", "ovarian", "cancer of the ovary" or "C56"."""
    words = [word for word in _words(text) if word.isalnum() and word not in _QUALIFIERS]
    meant = {_ORGANS.get(word, word) for word in words if word not in _JOINERS}
    if len(meant) == 1 and meant.issubset(SITES):
        return meant.pop()
    sites = cancers_in(text)
    return sites[0] if len(sites) == 1 else None


def _words(text: str) -> list[str]:
    plain = anyascii(text).lower()
    for pattern, meaning in _PHRASES:
        plain = pattern.sub(meaning, plain)
    return _TOKEN.findall(plain)


def _named_at(words: list[str], at: int) -> list[str]:
    word = words[at]
    if word in _NAMED:
        return [_NAMED[word]]
    if (code := _CODE.fullmatch(word)) and int(code[1]) <= _LAST_CODE:
        return [_CODES.get(int(code[1]), UNSPECIFIED)]
    if word != "ca" and not _CANCER.fullmatch(word):
        return []
    sites = _organs_after(words, at) or _organs_before(words, at)
    if _SPREAD.intersection(words[max(at - 2, 0) : at]):
        return [site for site in sites if site not in _SPREADS_TO] or [UNSPECIFIED]
    # By itself, "ca" is as likely to be "circa".
    return sites if sites or word == "ca" else [UNSPECIFIED]


def _organs_after(words: list[str], at: int) -> list[str]:
    """As in "cancer of the stomach and liver", "carcinoma mammae" and "cancer, breast"."""
    sites: list[str] = []
    is_listed = False  # after a comma or an "and", another cause may be beginning
    for position in range(at + 1, len(words)):
        word = words[position]
        if word in _JOINERS:
            is_listed = True
        elif word in _ORGANS:
            following = words[position + 1] if position + 1 < len(words) else "."
            ends = not following.isalpha() or any(
                following in each for each in (_JOINERS, _FILLERS, _SEQUELS)
            )
            if not ends and (is_listed or following in _OTHER_AILMENTS):
                return sites if sites or words[position - 1] != "of" else [_ORGANS[word]]
            sites.append(_ORGANS[word])
            is_listed = True
        elif word not in _FILLERS:
            break
    return sites


def _organs_before(words: list[str], at: int) -> list[str]:
    """As in "breast and ovarian cancer", but not "abscess of breast and ovarian cancer"."""
    sites: list[str] = []
    for position in range(at - 1, -1, -1):
        word = words[position]
        if word in _ORGANS and words[max(position - 1, 0)] not in ("of", "the"):
            sites.insert(0, _ORGANS[word])
        elif word != "cell" and not (sites and word in ("and", "&", "/")):
            break
    return sites
